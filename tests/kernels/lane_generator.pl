#!/usr/bin/env perl
# The lane generator's check of limb bounds: it accepts what fits, and dies on planted overflows.
use v5.36;
use Math::BigInt;
use Test::More;
use Ecjet::Lanes::CallingField;
use Ecjet::Lanes::Field;
use Ecjet::Lanes::Formula;
use Ecjet::Lanes::Program;

my $TWO  = Math::BigInt->new(2);
my $P256 = $TWO**256 - $TWO**224 + $TWO**192 + $TWO**96 - 1;

# The generator's complaint about a formula from tight x and y to a tight r, or ''.
sub complaint ($class, @steps) {
    my $program = Ecjet::Lanes::Program->new('planted');
    my $field   = $class->new($P256, $program, $class =~ /Calling/ ? 'planted_' : ());
    my $formula = Ecjet::Lanes::Formula->new($field);
    $formula->set(x         => $field->load('%rsi', 0, $field->tight));
    $formula->set(y         => $field->load('%rsi', 1, $field->tight));
    $formula->set('a b c d' => $field->load('%rsi', 2, $field->tight));
    my $passed = eval {
        $formula->run(join "\n", @steps);
        $field->store('%rdi', 0, $field->tight, $formula->get('r'));
        1;
    };
    return $passed ? '' : $@;
}

for my $class (qw(Ecjet::Lanes::Field Ecjet::Lanes::CallingField)) {
    my @triple = ('s = x + x', 't = s + x');
    is complaint($class, @triple, 'r = t * y'), '', "$class: three times a product fits";
    like complaint($class, @triple, 'r = s * t'), qr/overflow of 64 bits/, 'six times does not';
    like complaint($class, @triple, 'r = s * s'), qr/overflow of 32 bits/, 'nor a doubled factor';
    like complaint($class, @triple, 'n = 0 - y', 'r = t * y - s * n'), qr/overflow of 64 bits/,
        'the terms of a sum count together';
    like complaint($class, @triple, 'r = t + x'), qr/overflow of 32 bits/, 'a sum can overflow';
    like complaint($class, 'r = x - y'), qr/overflow of a result/, 'a result must be reduced';
    is complaint($class, 't = x - y', 'r = reduce t'), '', 'and then it fits';

    my @one_wide_lane = ('s _ _ _ = a _ _ _ + b _ _ _', 't _ _ _ = s _ _ _ + c _ _ _');
    is complaint($class, @one_wide_lane, 'r = t s c d * a b s t'), '',
        'each lane has its own bounds';
    like complaint($class, @one_wide_lane, 'r = a b c t * a b c s'), qr/overflow of 64 bits/,
        'which follow it through shuffles';
    like complaint($class, 'r = a b c _ * a b c d'), qr/overflow of a result/,
        'a lane that does not matter cannot be kept';
}
done_testing();
