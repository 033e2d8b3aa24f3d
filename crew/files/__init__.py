"""Reading and writing files. Every command reads through here, so all forgive the same things.

`decoding` turns bytes into lines, `documents` lines into JSON or TOML data, and `node` walks that
data and knows where each value stands. `games`, `missions`, `campaigns`, `logbooks` and `rulings`
turn it into the model and back; `writing` saves without losing anything, in the lowest of the
`formats` that will do. Within a game, `card_names`, `seats`, `spelling` and `move_lists` read
cards, seats and moves, and `endgames` a game without its beginning.

Within a mission, `goals` reads a goal's table, `goal_values` and `sets` its values, and `claims`
makes a claim of them; `amending` reads it again with one thing changed. `including` joins missions,
`sharing` gives them a campaign's keys, and `shipped` finds those of the logbook and the library.
"""

from crew.files.documents import read_document, read_documents
from crew.files.games import read_record, read_records, record_data, record_from
from crew.files.missions import (
    logbook_mission,
    mission_data,
    mission_from,
    read_mission,
    shipped_mission,
)
from crew.files.node import Node
from crew.files.rulings import rulings_from
from crew.files.shipped import LOGBOOK, library_names, shipped_text
from crew.files.spelling import parse_move
from crew.files.writing import as_json, as_line, check_writable, make_folder, save_record, save_text
