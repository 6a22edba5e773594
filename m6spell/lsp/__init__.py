"""The language server behind m6spell lsp. It writes no file: the editor makes every edit."""
