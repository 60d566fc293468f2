"""One run, shared among workers on many machines.

Celery carries only the message "work a batch of this site". The requests, the leases and each batch's state are in the
database, so a message may be lost or repeated, and a worker killed, with no harm done.
"""
