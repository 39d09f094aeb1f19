"""Game night as pure logic: the queue, brackets and recaps."""
