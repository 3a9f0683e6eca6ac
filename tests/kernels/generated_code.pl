#!/usr/bin/env perl
# Usage: generated_code.pl GENERATED-FOLDER
# What operands cannot show of the kernels, read from their code. Planted faults must be found.
use v5.36;
use FindBin qw($Bin);
use lib "$Bin/../lib", "$Bin/../../asm/lib", "$Bin/../../tables/lib";
use List::Util qw(first);
use Test::More;
use Ecjet::Curve;
use Ecjet::Test::Assembly qw(lines_of functions_of);
use Ecjet::Test::Factors;
use Ecjet::Test::Fusion;

my ($generated) = @ARGV;
my %seen;
for my $file (glob "'$Bin/../../tables/curves/*.txt'") {
    my $curve = Ecjet::Curve::read_file($file);
    for my $set (grep { -e "$generated/$curve->{id}_kernels_$_.S" } qw(mul mulx)) {
        my %functions = functions_of(lines_of("$generated/$curve->{id}_kernels_$set.S"));
        my $fusion    = Ecjet::Test::Fusion->new($curve, $set, %functions);
        for my $symbol ($fusion->symbols) {
            my @body = @{ $functions{$symbol} };
            ok $fusion->agrees($symbol), "$symbol follows its formula";
            my $carry = first { $body[$_]{mnemonic} eq 'adc' } reverse keys @body;
            $body[$carry] = { %{ $body[$carry] }, mnemonic => 'add' };
            ok !$fusion->agrees($symbol, \@body), '  but not without its last carry';
            $seen{$symbol} = 1;
        }
    }
}
ok $seen{$_}, "$_ is among them" for qw(ecjet_p256_mulx_xyzz_add ecjet_c25519_mulx_ladder_step);

# The Edwards curves' kernels fold, and so have no factors of Montgomery's.
for my $file (grep { !/(?:c25519|edwards)_kernels/ } glob "'$generated/*_kernels_avx2.S'") {
    my %functions = functions_of(lines_of($file));
    ok Ecjet::Test::Factors::are_masked($functions{$_}), "$_ masks its factors"
        for sort keys %functions;
}
my %dense = functions_of(map { s/^\tvpand [^,]+,/\tvmovdqu/r }
        lines_of("$generated/bp256t1_kernels_avx2.S"));
ok !Ecjet::Test::Factors::are_masked($dense{ecjet_bp256t1_avx2_mul}),
    'a product with no masks does not';
done_testing;
