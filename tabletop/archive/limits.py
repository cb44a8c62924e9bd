"""The most that is read. Anything larger is refused before it is parsed."""

MB = 1024 * 1024

TEXT_BYTES = 5 * MB  # A stat block, a character or a spreadsheet.
WORKBOOK_UNPACKED_BYTES = 50 * MB
TABLE_ROWS = 2_000
TABLE_COLUMNS = 200
NPCS_AT_ONCE = 500

ARCHIVE_BYTES = 2048 * MB  # A campaign archive, packed or unpacked. The operator's backups have no limit.
ARCHIVE_ROWS_BYTES = 512 * MB
ARCHIVE_FILES = 20_000
ROW_BYTES = 48 * MB  # An entry that rewrites 20 MB of notes holds them as they were and as they are.
