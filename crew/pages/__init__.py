"""Games and missions as HTML, for `crew page` and the rules site alike.

`html` fills the `templates`, which `static` styles and animates. `mission` gathers what a
mission's page shows. Its formulas are the solver's own terms (`formulas`), with their repeats
rolled up (`folding`) and written in words (`notation`).
"""
