#!/usr/bin/env perl
# handshake-report.pl table|json CURVE COLUMN...
# Reads a line for each turn: scenario, column, group, handshakes, nanoseconds for each. A column's
# nth line in a scenario is its round n. Prints medians, and savings against the first column.
use strict;
use warnings;
use JSON::PP;
use List::Util qw(sum uniq);

my ($format, $curve, @columns) = splice @ARGV;    # leaves <> to read standard input
my ($baseline, @others) = @columns;

sub median {
    my @values = @_;
    my @sorted = sort { $a <=> $b } @values;
    return ($sorted[ $#sorted / 2 ] + $sorted[ @sorted / 2 ]) / 2;
}

sub rounded {
    my ($value) = @_;
    return 0 + sprintf '%.3f', $value;
}

# Savings are taken round by round, which cancels a clock rate that drifts between rounds.
sub summarise {
    my ($scenario, @turns) = @_;
    my @groups = uniq map { $_->{group} } @turns;
    die "error: $scenario negotiated different groups: @groups\n" if @groups > 1;

    my %row = (curve => $curve, scenario => $scenario, group => $groups[0]);
    my %times;
    for my $column (@columns) {
        my @own = grep { $_->{column} eq $column } @turns;
        $times{$column}           = [ map { $_->{time} } @own ];
        $row{handshakes}{$column} = sum map { $_->{count} } @own;
        $row{us}{$column}         = rounded(median(@{ $times{$column} }) / 1000);
    }
    for my $column (@others) {
        my @ratios = map { $times{$column}[$_] / $times{$baseline}[$_] } keys @{ $times{$column} };
        $row{saving_percent}{$column} = rounded(100 * (1 - median(@ratios)));
    }
    return \%row;
}

sub print_table {
    my @rows   = @_;
    my $layout = '%-15s %-16s' . (' %9s' x @columns) . (' %15s' x @others) . "\n";
    print "nginx with $curve certificates, microseconds of server processor time per handshake\n";
    printf $layout, 'scenario', 'group', @columns, map {"$_ saves"} @others;
    for my $row (@rows) {
        printf $layout, $row->{scenario}, $row->{group},
            (map { sprintf '%.1f',   $row->{us}{$_} } @columns),
            (map { sprintf '%.1f%%', $row->{saving_percent}{$_} } @others);
    }
    return;
}

my (@scenarios, %turns);
while (my $line = <>) {
    my ($scenario, %turn);
    ($scenario, @turn{qw(column group count time)}) = split q{ }, $line;
    push @scenarios, $scenario if !$turns{$scenario};
    push @{ $turns{$scenario} }, \%turn;
}
my @rows = map { summarise($_, @{ $turns{$_} }) } @scenarios;

if ($format eq 'json') {
    my $json = JSON::PP->new->canonical;
    print "[\n  ", join(",\n  ", map { $json->encode($_) } @rows), "\n]\n";
}
else {
    print_table(@rows);
}
