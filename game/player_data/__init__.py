"""A player's records, taken along: export, import, merging two profiles, and erasing one."""

MAX_IMPORT_MEGABYTES = 150
MAX_IMPORT_BYTES = MAX_IMPORT_MEGABYTES * 2**20
MAX_IMPORT_GAMES = 50_000

FORMAT = "freecell-export"
VERSION = 1
