"""Holding another engine to the reference: by asking it (`run`), or by reading its logs (`audit`).

============ =================================================================
Asking
============ =================================================================
`child`      an engine in another process, and every way in which that can fail
`greeting`   what the engine declares
`features`   what a game needs it to have declared
`fit`        the vectors that it can be asked
`plain`      games for an engine that knows no missions
`vectors`    the fixed games
`hard_deals` deals for a solver
`plan`       the games to ask about: the vectors, then generated ones
`patience`   how much trouble a run puts up with
`shrink`     a shorter game with the same disagreement
`server`     the reference's own side of the protocol
============ =================================================================

============ =================================================================
Judging
============ =================================================================
`findings`   what can be wrong
`answers`    reading a reply or an `expect`
`examiner`   which replies are wrong, given that verdicts may come late or early
`auditor`    the same for a logged game
`claims`     the same for a solver's claim
`objections` what is wrong with one move or one list, for both
`views`      what is wrong with a seat's view
`certainty`  whether an early verdict is certain
`set_up`     the orders in which an engine may take the set-up
`readings`   any ruling that would excuse the engine
============ =================================================================

============ =================================================================
Explaining
============ =================================================================
`situations` what a game puts to work
`blame`      the clauses that one failure points to
`evidence`   the few that explain all the failures
`known`      failures that the engine's author already knows of
`outcome`    the failures in groups
`report`     the outcome as text, JSON, game files and JUnit XML
============ =================================================================
"""
