"""The most m6spell accepts. Each is far above any real book; past it, input is refused."""

FILE_BYTES = 20_000_000
DOCUMENT_BYTES = 500_000_000  # of a PDF, an office file or an archive, which hold pictures
PAGES = 5_000  # of a PDF, in one conversion
PAGE_CHARACTERS = 100_000
PAGE_SECONDS = 8  # of processor time, to read one
PAGE_MEMORY = 1_000_000_000
ARCHIVE_FILES = 20_000
ARCHIVE_DEPTH = 3  # of archives inside archives
UNPACKED_BYTES = 100_000_000  # of the text in an office file, or of the files read from an archive
UNPACKED_TIMES = 250  # its packed size, for one of those files
XML_MARKS = 4_000_000  # tags and attributes in an office file
DOCUMENT_LINES = 100_000  # paragraphs of an office file or an e-book
CELLS = 1_000_000  # of a workbook
SPELLS = 20_000
LINE_CHARACTERS = 50_000
UNFIT_LINES = 2_000  # of one spell file: past this, it is some other kind of file
TEXT_CHARACTERS = 100_000  # of one spell's text
CHAPTER_CHARACTERS = 1_000_000
PICTURE_PIXELS = 50_000_000
NAME_CHARACTERS = 500
TIERS = 50  # of one spell
MARGIN = 99  # by which a result beats the difficulty
DICE = 1_000  # in one amount
DIE_SIDES = 1_000
NUMBER = 1_000_000_000
NESTING = 100  # of JSON, YAML, XML and HTML

HIGHEST_LEVEL = 12
HIGHEST_LISTED_LEVEL = 9  # where tables of levels stop
