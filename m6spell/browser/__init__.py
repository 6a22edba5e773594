"""The app, answering a browser's worker in place of a socket. Its page is in site/."""
