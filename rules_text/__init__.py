"""Both rulebooks, the glossary and example questions, as data."""
