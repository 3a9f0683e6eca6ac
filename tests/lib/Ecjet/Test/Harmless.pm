# The arguments that a surviving mutant changes no result.
package Ecjet::Test::Harmless;
use v5.36;
no warnings 'recursion';    ## no critic (ProhibitNoWarnings)
use List::Util qw(pairfirst);
use Math::BigInt;
use Ecjet::Number         qw(limb_count power_of_two);
use Ecjet::Test::Symbolic qw(parts_of);

my $BASE = power_of_two(64);

# An expression's greatest value, before it is cut to a limb. `known` has some, and gains the rest.
sub _greatest ($known, $term) {
    my ($name, @parts) = parts_of($term);
    my $limb = sub ($part) {
        my $greatest = $known->{$part} //= _greatest($known, $part);
        return $greatest < $BASE ? $greatest : $BASE - 1;
    };
    my $whole = sub ($part) { $known->{$part} //= _greatest($known, $part) };
    return Math::BigInt->from_hex($parts[0])                            if $name eq 'constant';
    return $limb->($parts[0]) + $limb->($parts[1]) + $limb->($parts[2]) if $name eq 'sum';
    return $limb->($parts[0]) * $limb->($parts[1])                      if $name eq 'product';
    return $limb->($parts[0])                                           if $name eq 'low';
    return $whole->($parts[0]) / $BASE                                  if $name eq 'high';
    return $limb->($parts[1]) >> $limb->($parts[0])                     if $name eq 'shr';
    return $BASE - 1                                                    if $name !~ /^[CO]F$/;
    return (parts_of($parts[0]))[0] eq 'sum' ? $whole->($parts[0]) / $BASE : $BASE**0;
}

# Whether a flag is clear after these instructions, for any operands with top limbs at most p's.
sub _is_always_clear ($flag, $p, @instructions) {
    my $machine = Ecjet::Test::Symbolic->new;
    my $top     = $p && limb_count($p) - 1;
    my %known   = map { ${ $machine->word($machine->get($_), 8 * $top) } => $p >> 64 * $top }
        $p ? qw(%rsi %rdx) : ();
    $machine->step($_->{mnemonic}, @{ $_->{operands} }) for @instructions;
    return _greatest(\%known, $machine->get($flag)) == 0;
}

sub _mnemonics (@instructions) {
    return join ' ', map { $_->{mnemonic} } @instructions;
}

# Each argument, with the test of where it applies. A test gets "function: text change", the
# curve's prime if there is one, and the instructions before and after the mutant.
my @ARGUMENTS = (
    'leaves a schedule bilinear, so a difference would show on a quarter of the uniform operands'
        => sub ($what, @) { $what =~ /^(?:product|square): / },
    'adds one to the limb that a reduction step clears and drops, with no carry out' =>
        sub ($what, $, $before, @) {
        $what =~ /: adcx .* takes carry 1$/ && _mnemonics(@$before) =~ /imul mov xor mulx$/;
        },
    'drops a carry that the bounds of the limbs keep at zero' => sub ($what, $p, $before, @) {
        my ($flag) = $what =~ /takes (carry|overflow) 0$/ or return;
        _is_always_clear($flag eq 'carry' ? 'CF' : 'OF', $p, @$before);
    },
    'drops a carry into the eighth limb of a product below 2^448' =>
        sub ($what, $, $before, $after) {
        $what                       =~ /^ecjet_p224_mulx?_(?:mul|sqr): ad.* 0$/
            && _mnemonics(@$before) !~ /neg/
            && _mnemonics(@$after)  =~ /^(?:add adc )?(?:mov )*neg/;
        },
    'drops a carry that needs 2^224, where three steps have left less than p + 2^64' =>
        sub ($what, $, $before, @) {
        $what =~ /^ecjet_p224_mulx?_(?:mul|sqr): adc \$0, .* 0$/
            && _mnemonics(@$before) =~ /(?:neg .*){4}shr add$/;
        },
    'adds one to an even number that is then halved' => sub ($what, $, $before, @) {
        $what =~ /^ecjet_p224_mulx?_half: and %/ && $before->[-1]{operands}[0] eq '$1';
    },
    'matters only for 2^521 - 1 or from 2^521 + 2^511 up, which no reduced product reaches' =>
        sub ($what, @) { $what =~ /^ecjet_p521_mulx?_(?:mul|sqr): sbb \$511, .* 1$/ },
);

# The argument for a mutant, or nothing. `body` is its function as Assembly.pm reads it, or empty.
sub reason ($mutant, $p, $body) {
    my @facts = (
        "$mutant->{function}: $mutant->{text} $mutant->{change}",
        $p,
        [grep { $_->{line} < $mutant->{line} } @$body],
        [grep { $_->{line} > $mutant->{line} } @$body],
    );
    my ($reason) = pairfirst { $b->(@facts) } @ARGUMENTS;
    return $reason;
}

1;
