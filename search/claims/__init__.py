"""Corroboration: which documents carry the wording of a claim, and are they independent?"""
