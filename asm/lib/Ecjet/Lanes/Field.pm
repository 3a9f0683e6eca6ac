# Emits arithmetic on four residues at once, modulo any odd p, and dies if it could overflow.
#
# An element has signed limbs in base 2^29 (2^28 above 256 bits), in Montgomery form for the radix
# S = base^limbs >= 32 p. It is never fully reduced. `pairs` are its vectors, each with two
# neighbouring 32-bit limbs in every 64-bit lane, which halves the cost of sums and shuffles.
# `bounds` has the worst case of each limb, as in Range.pm.
package Ecjet::Lanes::Field;
use v5.36;
use Carp       qw(croak);
use List::Util qw(all any max);
use Math::BigInt;
use Ecjet::Lanes::Product;
use Ecjet::Lanes::Range
    qw(everywhere sum difference product shifted_down hull contains check_signed);
use Ecjet::Number qw(bit_length limb_count power_of_two);

my $SPARE_BITS = 5;

sub new ($class, $p, $program = undef) {
    my $width = bit_length($p) <= 256 ? 29 : 28;
    my $limbs = max 2, int((bit_length($p) + $SPARE_BITS + $width - 1) / $width);
    return bless {
        p       => $p,
        program => $program,
        width   => $width,
        mask    => (1 << $width) - 1,
        limbs   => $limbs,
        pairs   => int(($limbs + 1) / 2),
        words   => limb_count($p),
        radix   => power_of_two($width * $limbs),
        top_p   => ($p >> $width * ($limbs - 1))->numify + 1,
    }, $class;
}

sub op     ($self, @instruction) { return $self->{program}->op(@instruction) }
sub vector ($self, @lanes)       { return $self->{program}->constant(@lanes) }
sub bytes  ($self)               { return 32 * $self->{pairs} }

# An integer's limbs. Balanced ones are at most half the base in magnitude. The last takes the rest.
sub digits ($self, $number, $balanced = 0) {
    my ($base, @digits) = (1 << $self->{width});
    for (2 .. $self->{limbs}) {
        my $digit = ($number % $base)->numify;
        $digit -= $base if $balanced && 2 * $digit > $base;
        push @digits, $digit;
        $number = ($number - $digit) / $base;
    }
    return (@digits, $number->numify);
}

# Bounds for limbs between these multiples of the base, give or take a small carry, and for a top
# limb between these multiples of p's.
sub limits ($self, $low, $high, $top_low, $top_high) {
    my ($base, $slack) = (1 << $self->{width}, 16);
    return [
        (everywhere($low * $base - $slack, $high * $base + $slack)) x ($self->{limbs} - 1),
        everywhere($top_low * $self->{top_p} - $slack, $top_high * $self->{top_p} + $slack),
    ];
}

# What kernels leave in memory unless they say otherwise, and the most that any does.
sub tight ($self) { return $self->limits(0,  1, -2, 3) }
sub loose ($self) { return $self->limits(-2, 2, -8, 8) }

sub element ($self, $pairs, $bounds) {
    check_signed($_, 32) for @$bounds;
    return { pairs => $pairs, bounds => $bounds };
}

sub _packed ($self, @limbs) {
    return
        map { $self->vector($limbs[2 * $_] & 0xffffffff | ($limbs[2 * $_ + 1] // 0) << 32) }
        0 .. $self->{pairs} - 1;
}

# The element with this integer in its limbs.
sub integer ($self, $number) {
    my @digits = $self->digits(Math::BigInt->new($number));
    return $self->element([$self->_packed(@digits)], [map { everywhere($_) } @digits]);
}

sub zero ($self) { return $self->integer(0) }
sub one  ($self) { return $self->integer($self->{radix} % $self->{p}) }

sub _address ($self, $pointer, $index, $pair) {
    return $self->bytes * $index + 32 * $pair . "($pointer)";
}

# Element number `index` behind a pointer, which the caller promises to be within the bounds.
sub load ($self, $pointer, $index, $bounds) {
    my @addresses = map { $self->_address($pointer, $index, $_) } 0 .. $self->{pairs} - 1;
    return $self->element([map { $self->{program}->memory($_) } @addresses], $bounds);
}

sub store ($self, $pointer, $index, $bounds, $x) {
    contains($bounds->[$_], $x->{bounds}[$_])
        or croak "possible overflow of a result's limb $_"
        for keys @$bounds;
    $self->{program}->store($self->_address($pointer, $index, $_), $x->{pairs}[$_])
        for keys @{ $x->{pairs} };
    return;
}

# Applies an instruction to every pair, and a function to the bounds of every limb. The elements
# are its last operands, in Intel's order.
sub _map ($self, $instruction, $bound, @elements) {
    my (@pairs, @bounds);
    for my $i (0 .. $self->{pairs} - 1) {
        push @pairs, $self->op(@$instruction, reverse map { $_->{pairs}[$i] } @elements);
    }
    for my $i (0 .. $self->{limbs} - 1) {
        push @bounds, $bound->(map { $_->{bounds}[$i] } @elements);
    }
    return $self->element(\@pairs, \@bounds);
}

sub add      ($self, $x, $y) { return $self->_map(['vpaddd'], \&sum,        $x, $y) }
sub subtract ($self, $x, $y) { return $self->_map(['vpsubd'], \&difference, $x, $y) }

# In constant time, by a vector with all ones or zeros in each lane. In `never` lanes it has zeros.
sub choose ($self, $mask, $if_set, $if_clear, @never) {
    my $bound = sub ($clear, $set) {
        my $either = hull($clear, $set);
        @$either[@never] = @$clear[@never];
        return $either;
    };
    return $self->_map([vpblendvb => $mask], $bound, $if_clear, $if_set);
}

# x with these lanes taken from y.
sub blend ($self, $x, $y, @lanes) {
    my $select = 0;
    $select |= 3 << 2 * $_ for @lanes;
    my $bound = sub (@from) { [map { $from[$select >> 2 * $_ & 1][$_] } 0 .. 3] };
    return $self->_map([vpblendd => "\$$select"], $bound, $x, $y);
}

# The cheapest kind of instruction that gives lane i the content of lane from[i].
sub permutation_kind (@from) {
    return 'none'   if all { $from[$_] == $_ } 0 .. 3;
    return 'within' if all { $from[$_] >> 1 == $_ >> 1 } 0 .. 3;
    return 'halves' if all { $from[$_] % 2 == 0 && $from[$_ + 1] == $from[$_] + 1 } 0, 2;
    return 'across';
}

sub permute ($self, $x, @from) {
    my $kind  = permutation_kind(@from);
    my $bound = sub ($lanes, @) { [@$lanes[@from]] };
    my ($within, $across) = (0, 0);
    $within |= ($from[$_] & 1) << $_ for 0 .. 3;
    $across |= $from[$_] << 2 * $_   for 0 .. 3;
    return $x if $kind eq 'none';
    return $self->_map([vpermilpd  => "\$$within"], $bound, $x) if $kind eq 'within';
    return $self->_map([vpermq     => "\$$across"], $bound, $x) if $kind eq 'across';
    return $self->_map([vperm2i128 => '$' . ($from[0] >> 1 | $from[2] << 3)], $bound, $x, $x);
}

# A vector for each limb, with the limb in the low half of each lane.
sub limbs_of ($self, $x) {
    $x->{limbs} //=
        [map { ($_, $self->{program}->on_demand(vpshufd => '$0xf5', $_)) } @{ $x->{pairs} }];
    return @{ $x->{limbs} }[0 .. $self->{limbs} - 1];
}

# The element of such vectors, keeping only the low bits of all limbs but the top one.
sub from_limbs ($self, $limbs, $top_bounds) {
    my @masks = $self->_packed(($self->{mask}) x $#$limbs, -1);
    my @pairs;
    for my $i (keys @masks) {
        my ($even, $odd) = @$limbs[2 * $i, 2 * $i + 1];
        my $pair = $odd && $self->op(vpblendd => '$0xaa', $self->op(vpsllq => '$32', $odd), $even);
        push @pairs, $pair ? $self->op(vpand => $masks[$i], $pair) : $even;
    }
    return $self->element(\@pairs, [(everywhere(0, $self->{mask})) x $#$limbs, $top_bounds]);
}

# The sum of products [sign, x, y], divided by S, with one reduction.
sub sum_of_products ($self, @terms) {
    return $self->from_limbs(Ecjet::Lanes::Product::montgomery($self, @terms));
}

sub multiply ($self, $x, $y) { return $self->sum_of_products([1, $x, $y]) }

# Moves every limb's excess to the next, all at once, so that a small excess remains. A limb whose
# bounds leave no excess costs nothing.
sub carry ($self, $x) {
    my $top     = $self->{limbs} - 1;
    my @masks   = $self->_packed(($self->{mask}) x $top, -1);
    my $normal  = everywhere(0, $self->{mask});
    my @spills  = map { !contains($normal, $_) } @{ $x->{bounds} }[0 .. $top - 1];
    my @carries = map { $self->op(vpsrad => "\$$self->{width}", $_) } @{ $x->{pairs} };
    my (@pairs, @bounds);
    for my $i (keys @masks) {
        my $pair = $x->{pairs}[$i];
        $pair = $self->op(vpand => $masks[$i], $pair) if $spills[2 * $i] || $spills[2 * $i + 1];
        $pair = $self->op(vpaddd => $self->op(vpsllq => '$32', $carries[$i]), $pair) if $spills[2 * $i];
        $pair = $self->op(vpaddd => $self->op(vpsrlq => '$32', $carries[$i - 1]), $pair)
            if $i > 0 && $spills[2 * $i - 1];
        push @pairs, $pair;
    }
    for my $i (0 .. $top) {
        my $kept = $i < $top ? $normal : $x->{bounds}[$i];
        my $from = $i > 0    ? shifted_down($x->{bounds}[$i - 1], $self->{width}) : everywhere(0);
        push @bounds, sum($kept, $from);
    }
    return $self->element(\@pairs, \@bounds);
}

# Replaces the bits of the top limb that lie above p's with that multiple of 2^bits - p.
sub _fold ($self, $x, $top_bits, @digits) {
    my $top     = $self->{limbs} - 1;
    my @pairs   = @{ $x->{pairs} };
    my @factors = $self->_packed(@digits);
    my $excess  = $self->op(
        vpsrad => "\$$top_bits",
        $self->op(vpshufd => $top % 2 ? '$0xf5' : '$0xa0', $pairs[-1])
    );
    my @bounds = (@{ $x->{bounds} }[0 .. $top - 1], everywhere(0, (1 << $top_bits) - 1));
    my $times  = shifted_down($x->{bounds}[$top], $top_bits);

    $pairs[-1] =
        $self->op(vpand => ($self->_packed((-1) x $top, (1 << $top_bits) - 1))[-1], $pairs[-1]);
    for my $i (grep { $digits[2 * $_] || $digits[2 * $_ + 1] } keys @pairs) {
        $pairs[$i] = $self->op(vpaddd => $self->op(vpmulld => $factors[$i], $excess), $pairs[$i]);
    }
    $bounds[$_] = sum($bounds[$_], product($times, everywhere($digits[$_]))) for keys @bounds;
    return $self->element(\@pairs, \@bounds);
}

# The same residue within the tight bounds. Folding needs a p that is sparse and near 2^bits.
sub reduce ($self, $x) {
    my $bits     = bit_length($self->{p});
    my $top_bits = $bits - $self->{width} * ($self->{limbs} - 1);
    my @digits   = $self->digits(power_of_two($bits) - $self->{p}, 1);
    return $self->multiply($self->carry($x), $self->one)
        if $top_bits < 8 || $digits[-1] != 0 || any { abs >= 1 << $top_bits } @digits;
    return $self->carry($self->_fold($x, $top_bits, @digits));
}

1;
