"""All SQL: the connection, migrations, backups and one module per kind of record."""
