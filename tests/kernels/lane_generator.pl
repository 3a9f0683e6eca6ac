#!/usr/bin/env perl
# The lane generator's check of bounds: it accepts what fits, and dies on planted overflows.
use v5.36;
use Math::BigInt;
use Test::More;
use Ecjet::Lanes::KernelSet;

my $TWO  = Math::BigInt->new(2);
my $P256 = $TWO**256 - $TWO**224 + $TWO**192 + $TWO**96 - 1;

# The generator's complaint about a formula from tight operands to a tight r, or ''.
sub complaint ($backend, $calls, @steps) {
    return complaint_of(Ecjet::Lanes::KernelSet->new(planted => $backend, $P256), tight => $calls, @steps);
}

sub complaint_of ($set, $bounds, $calls, @steps) {
    my $build = sub ($field, $formula, $r, $operands) {
        my ($tight, @names) = ($field->bounds($bounds), 'x', 'y', 'a b c d');
        $formula->set($names[$_], $field->load($operands, $_, $tight)) for keys @names;
        $formula->run(join "\n", @steps);
        $field->store($r, 0, $tight, $formula->get('r'));
        return;
    };
    my @arguments = ($set->elements(r => 1, 'write'), $set->elements(operands => 3, 'read'));
    my %recipe    = (computes => 'r', build => $build, calls => $calls, arguments => \@arguments);
    return eval { $set->kernel(kernel => %recipe); 1 } ? '' : $@;
}

my @triple        = ('s = x + x', 't = s + x');
my @one_wide_lane = ('s _ _ _ = a _ _ _ + b _ _ _', 't _ _ _ = s _ _ _ + c _ _ _');

for my $calls (0, 1) {
    my @paired = (avx2 => $calls);
    is complaint(@paired, @triple, 'r = t * y'), '', "@paired: three times a product fits";
    like complaint(@paired, @triple, 'r = s * t'), qr/overflow of 64 bits/, 'six times does not';
    like complaint(@paired, @triple, 'r = s * s'), qr/overflow of 32 bits/, 'nor a doubled factor';
    like complaint(@paired, @triple, 'n = 0 - y', 'r = t * y - s * n'), qr/overflow of 64 bits/,
        'the terms of a sum count together';
    like complaint(@paired, @triple, 'r = t + x'), qr/overflow of 32 bits/, 'a sum can overflow';
    is complaint(@paired, 'r = x - y'), '', 'a result is reduced as it is stored';

    is complaint(@paired, @one_wide_lane, 'r = t s c d * a b s t'), '',
        'each lane has its own bounds';
    like complaint(@paired, @one_wide_lane, 'r = a b c t * a b c s'), qr/overflow of 64 bits/,
        'which follow it through shuffles';
    like complaint(@paired, 'r = a b c _ * a b c d'), qr/overflow of a result/,
        'a lane that does not matter cannot be kept';
}

# A tight element is at most 2 p, and the radix is just over 16 p.
for my $calls (0, 1) {
    my @wide  = (ifma => $calls);
    my @eight = ('s = x + x', 's = s + s', 's = s + s');
    is complaint(@wide, 'r = x - y'), '', "@wide: a result is reduced as it is stored";
    is complaint(@wide, @eight, 'r = s * y'), '', 'sixteen times p is a factor';
    like complaint(@wide, @eight, 's = s + x', 'r = s * y'), qr/overflow of the radix/,
        'eighteen times is not';
    like complaint(@wide, @eight, 's = s - x', 'r = s * y'), qr/overflow of the radix/,
        'nor a range as wide that starts below zero';
    like complaint(@wide, @eight, 'r = s * s'), qr/overflow of the radix/, 'a product can overflow';
    like complaint(@wide, ('x = x + x') x 12, 'r = x'), qr/overflow of 64 bits/, 'and so can a limb';
    like complaint(@wide, 'r = a b c _ * a b c d'), qr/overflow of a result/,
        'a lane that does not matter cannot be kept';
}

for my $backend (qw(avx2 ifma)) {
    my @folding = (Ecjet::Lanes::KernelSet->new(planted => $backend, $TWO**255 - 19, 'plain'), product => 0);
    is complaint_of(@folding, 's = x + y', 'd = x - y', 'r = s * d'), '',
        "$backend modulo 2^255 - 19: a sum times a difference fits";
    like complaint_of(@folding, ('x = x + x') x 12, 'r = x * x'), qr/overflow/, 'a long sum does not';
}

my $unfriendly = Ecjet::Lanes::KernelSet->new(planted => ifma => 12 * $TWO**380 + 226 * $TWO**52 + 1)->layout;
is eval { $unfriendly->to_words($unfriendly->load('%rsi', 0, $unfriendly->bounds('loose'))); '' } // $@, '',
    'a wide modulus that is 1 modulo the base can leave the lanes';
done_testing();
