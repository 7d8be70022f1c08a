"""Marking a class. It works on fields, and takes every mark from model/marking.py."""
