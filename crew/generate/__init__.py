"""Games that are worth asking about. Left to chance, nearly every attempt is lost at once.

There are two ways to steer, and both only propose: the reference judges every game afresh.

========== =====================================================================
`games`    `steered_game`: quickly, by random play that leans towards an aim
`play`     its tricks, which are taken back when they lose
`guides`   the goals by which those tricks are judged
`fitting`  its tasks, which are drawn afterwards to suit the play
`solving`  `solved_game`: exactly, by a solver, to a verdict and any conditions
`witness`  the reference's confirmation of any game that a solver finds
`greedy`   a guess at a win for a given deal, which may spare `solve` its solver
`dealing`  shuffling, dealing and drawing tasks
`missions` random mission files, in the whole language
`offers`   moves that need not be legal: all of a kind, or those near a legal one
========== =====================================================================
"""
