#!/usr/bin/env perl
# The generator of a curve's constants takes the shipped files, and refuses what it cannot serve.
use v5.36;
use FindBin qw($Bin);
use lib "$Bin/../../asm/lib", "$Bin/../../tables/lib";
use Test::More;
use Ecjet::BinaryCurve;
use Ecjet::Curve;
use Ecjet::EdwardsCurve;
use Ecjet::PrimeCurve;

# The complaint about a curve after `change` has had it, or ''.
sub complaint ($id, $change) {
    my $curve  = Ecjet::Curve::read_file("$Bin/../../tables/curves/$id.txt");
    my $family = 'Ecjet::' . ($curve->{is_binary} ? 'Binary' : $curve->{d} ? 'Edwards' : 'Prime') . 'Curve';
    $change->($curve);
    return eval { $family->check($curve); $family->macros($curve); 1 } ? '' : $@;
}

is complaint($_, sub ($) { }), '', "$_ is taken" for qw(p256 secp256k1 bp256r1 k163 c25519);
for my $case (
    [p256      => sub ($c) { $c->{comb_width}++ },                   qr/comb_width must be/],
    [p256      => sub ($c) { $c->{key_comb_width} = 1 },             qr/key_comb_width must be/],
    [p384      => sub ($c) { $c->{key_comb_width} = 7 },             qr/key_comb_width must be/],
    [p256      => sub ($c) { $c->{n} *= 2 },                         qr/need the field's limbs/],
    [p256      => sub ($c) { $c->{h}++ },                            qr/cofactor 1/],
    [p256      => sub ($c) { $c->{y}++ },                            qr/not on the curve/],
    [bp256r1   => sub ($c) { $c->{z}++ },                            qr/does not map/],
    [secp256k1 => sub ($c) { $c->{beta} = $c->{beta}**2 % $c->{p} }, qr/does not belong/],
    [k163      => sub ($c) { $c->{p} += 6 },                         qr/more than five terms/],
    [k163      => sub ($c) { $c->{n} += 2 },                         qr/order is wrong/],
    [c25519    => sub ($c) { $c->{p} -= 8 },                         qr/must divide 2\^255 - c/],
    [c25519    => sub ($c) { $c->{d} = $c->{d}**2 % $c->{p} },       qr/d is no square/],
    [c25519    => sub ($c) { $c->{y}++ },                            qr/not on the curve/],
    [c25519    => sub ($c) { $c->{comb_width} = 7 },                 qr/comb_width must be/],
    )
{
    my ($id, $change, $reason) = @$case;
    like complaint($id, $change), $reason, "$id is refused: $reason";
}
done_testing;
