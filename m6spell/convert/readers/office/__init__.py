"""Word processors' files, workbooks and e-books: each is a ZIP archive of XML."""
