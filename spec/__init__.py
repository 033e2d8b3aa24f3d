"""The rules as data: clauses, rulings, missions and the schemas of the file formats."""
