"""Games and missions as HTML, for `crew page` and the rules site alike.

`html` fills the `templates`, which `static` styles and animates. `mission` gathers what a
mission's page shows, and `card` what is printed of it. A formula is written from what the solver is
given: a goal's from its tree (`goal_formulas`), and a rule's from its source (`rule_formulas`).
`notation` lays both out.
"""
