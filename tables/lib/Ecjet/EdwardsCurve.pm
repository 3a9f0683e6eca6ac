# The constants of a twisted Edwards curve with a = -1.
#
# Its kernels compute modulo 2^255 - c, for the least c that makes this a multiple of p. That is p
# itself on the real curve, and lets a toy curve run the same code.
package Ecjet::EdwardsCurve;
use v5.36;
use Ecjet::Initialiser qw(array modulus);
use Ecjet::Number      qw(bit_length power_of_two);

sub kernel_modulus ($curve) { return power_of_two(255) - power_of_two(255) % $curve->{p} }

# (A - 2) / 4, for the Montgomery form's A = 2 (a + d) / (a - d).
sub a24 ($curve) {
    my ($p, $d) = @$curve{qw(p d)};
    return -$d * ($d + 1)->bmodinv($p) % $p;
}

sub check ($class, $curve) {
    my ($name, $p, $d, $x, $y) = @$curve{qw(name p d x y)};
    my $c = power_of_two(255) % $p;
    die "$name: p must divide 2^255 - c for a c of 3 to 19\n" if $c < 3 || $c > 19;
    die "$name: square roots need p = 5 modulo 8\n"           if $p % 8 != 5;
    die "$name: the formulas are complete only if d is no square\n"
        if $d->copy->bmodpow(($p - 1) / 2, $p) != $p - 1;
    die "$name: the generator is not on the curve\n" if ($y**2 - $x**2 - 1 - $d * $x**2 * $y**2) % $p != 0;
    die "$name: the ladder needs a short (A - 2) / 4\n" if bit_length(a24($curve)) > 31;
    for my $key (qw(comb_width key_comb_width)) {
        die "$name: $key must be 2 to 6\n" if ($curve->{$key} // 0) < 2 || $curve->{$key} > 6;
    }
    return;
}

sub macros ($class, $curve) {
    my $p        = $curve->{p};
    my %elements = (
        D                 => $curve->{d},
        X                 => $curve->{x},
        Y                 => $curve->{y},
        HALF              => ($p + 1) / 2,
        ROOT_OF_MINUS_ONE => power_of_two(1)->bmodpow(($p - 1) / 4, $p),
    );
    my ($ones, $tail) = (($p - 5) / 8)->to_bin =~ /^(1+)(.*)$/;
    return (
        (map { $_ => array($elements{$_}, 4) } keys %elements),
        LIMBS          => 4,
        FIELD_BITS     => bit_length($p),
        FOLD           => 2 * (power_of_two(255) % $p),
        ROOT_ONES      => length $ones,
        ROOT_TAIL      => qq("$tail"),
        A24            => a24($curve),
        COMB_WIDTH     => $curve->{comb_width},
        KEY_COMB_WIDTH => $curve->{key_comb_width},
    );
}

sub members ($class, $curve) { return (field => modulus($curve->{p}), order => modulus($curve->{n})) }

1;
