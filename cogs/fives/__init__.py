"""Hearing chat, and the call-outs that follow."""
