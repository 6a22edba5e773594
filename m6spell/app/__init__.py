"""The app behind m6spell app: a page for each screen, over the project layer."""
