"""The least that a Python player of heads-up limit hold'em can do for the ACPC dealer: call."""

import socket
import sys

with socket.create_connection((sys.argv[1], int(sys.argv[2]))) as dealer:
    dealer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    dealer.sendall(b"VERSION:2.0.0\r\n")
    for line in dealer.makefile("rb"):
        _, position, _, betting, _ = line.split(b":")
        rounds = betting.split(b"/")
        # Position 1 opens the first round and position 0 the others. Two calls end a round.
        actor = (len(rounds[-1]) + (len(rounds) == 1)) % 2
        if len(rounds[-1]) < 2 and actor == int(position):
            dealer.sendall(line[:-2] + b":c\r\n")
