#!/usr/bin/env perl
# Usage: edwards_lane_kernels.pl CURVE_FILE BACKEND header|kernels
# Prints the kernels that src/kernels/edwards_lane_kernels.inc declares, or the macros that describe
# their elements.
use v5.36;
use FindBin qw($Bin);
use lib "$Bin/lib", "$Bin/../tables/lib";
use Ecjet::Curve;
use Ecjet::EdwardsCurve;
use Ecjet::Emitter qw(finish);
use Ecjet::Lanes::EdwardsKernels;
use Ecjet::Lanes::KernelSet;

my ($file, $backend, $kind) = @ARGV;
die "usage: $0 CURVE_FILE BACKEND header|kernels\n" if @ARGV != 3 || $kind !~ /^(?:header|kernels)$/;
my $curve = Ecjet::Curve::read_file($file);
my $set = Ecjet::Lanes::KernelSet->new($curve->{id}, $backend, Ecjet::EdwardsCurve::kernel_modulus($curve), 'plain');

if ($kind eq 'header') {
    # A chain of squares is slower on AVX2 than two scalar ones.
    $set->print_header([qw(factor product either)], ROOTS => $backend ne 'avx2' ? 1 : 0);
    exit;
}
Ecjet::Lanes::EdwardsKernels::generate($set, 1 << $curve->{comb_width}->numify - 1);
finish();
