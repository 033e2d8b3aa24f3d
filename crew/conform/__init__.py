"""Holding another engine to the reference.

=========== ==================================================================
`findings`  what can be wrong
`child`     an engine in another process, and every way in which that can fail
`greeting`  what the engine declares
`features`  what a game needs it to have declared
`vectors`   the fixed games
`plan`      the games to ask about: the fixed vectors, then generated ones
`examiner`  which replies are wrong, given that verdicts may come late or early
`certainty` the solver's word on an early verdict
`blame`     the clause at fault, and any ruling that would excuse the engine
`shrink`    a shorter game with the same disagreement
`patience`  how much trouble a run puts up with
`run`       all of it together
`known`     failures that the engine's author already knows of
`report`    the outcome as text, JSON, game files and JUnit XML
`server`    the reference's own side of the protocol
=========== ==================================================================
"""
