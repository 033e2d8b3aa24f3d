"""Quicker ways to a "no" than the plain constraints. Each must refute only what they refute.

===============  ================================================================================
`any_deal`       the commander sits first, and the distress signal gives just another deal
`demands`        a goal is read once, at the end of the deal, and not after every trick
`totals`         what each seat won, as linear arithmetic that every game must satisfy
`counting`       putting a question to the totals
`lean_trick`     a trick in few clauses, with its led suit and its winner as variables
`copied_tricks`  one trick's clauses serve for every later trick of a known deal
`suit_lengths`   facts about how many cards of a suit a seat has left
`task_cards`     without goals, a task is done when its card is played
`grounds`        the theorems behind each of these, which an answer names in `rests_on`
===============  ================================================================================
"""
