#!/usr/bin/env perl
# Usage: prime_kernels.pl CURVE_FILE mulx|mul
# Prints one set of the kernels that src/kernels/prime_kernels.inc declares.
use v5.36;
use FindBin qw($Bin);
use lib "$Bin/lib", "$Bin/../tables/lib";
use Ecjet::Curve;
use Ecjet::Emitter qw(finish);
use Ecjet::Field::Mul;
use Ecjet::Field::Mulx;
use Ecjet::Fuse;
use Ecjet::PrimeFormulas;

my %CLASS = (mulx => 'Ecjet::Field::Mulx', mul => 'Ecjet::Field::Mul');
my ($file, $set) = @ARGV;
die "usage: $0 CURVE_FILE mulx|mul\n" if @ARGV != 2 || !$CLASS{$set};

my $curve = Ecjet::Curve::read_file($file);
my $field = $CLASS{$set}->new($curve->{p});
Ecjet::Fuse::fuse("ecjet_$curve->{id}_${set}_" . $_->name, $_, $field)
    for Ecjet::PrimeFormulas::field_formulas(), Ecjet::PrimeFormulas::point_formulas();
finish();
