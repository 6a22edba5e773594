"""What is known of text as it is typed, for the app's Write screen and the language server.

Lines and columns count from 1, in characters, as a Span's do. Nothing here writes a file.
"""
