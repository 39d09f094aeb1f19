"""How the lobby, the board and their menus look."""
