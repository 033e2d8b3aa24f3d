"""Hidden hands: what a seat can know, and a computer crew that knows no more.

============= ==================================================================
`memory`      all that one seat has seen: the only way in from a game
`clues`       what the rules alone make of it
`layouts`     the exact count of the ways in which the unseen cards may lie
`reasons`     why a card's place is certain
`deduction`   all that, for `crew deduce`
`occasions`   when a computer seat is asked, and what the crew has agreed
`choosing`    its options at each kind of occasion, and the one that it takes
`supposing`   the set-up to which an option may lead
`search`      deals that fit its memory, and the race of the options over them
`translation` a set-up and its goals in the records of the `kernel`
`advice`      a choice, for `crew advise`
============= ==================================================================
"""
