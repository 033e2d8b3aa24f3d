"""The game at a table: people and the computer at one terminal, and what the rulings change."""
