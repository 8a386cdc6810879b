#!/usr/bin/perl
# Plays any game, by the turn's seed, and so plays the same games every time.
use strict;
use JSON::PP;

$| = 1;
while (my $line = <STDIN>) {
    my $turn  = decode_json($line);
    my $count = @{ $turn->{view}{legal_moves} };
    print encode_json({ move => $turn->{seed} % $count, note => "one of $count" }), "\n";
}
