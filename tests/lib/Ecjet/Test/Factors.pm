# The lane generator's bounds take a reduction's factor to be one limb long. A longer one gives the
# same residues until a column overflows, which no test's operands come near, so this reads the code.
package Ecjet::Test::Factors;
use v5.36;
use List::Util qw(any);

# Whether, in a function of Assembly.pm, no unsigned product is multiplied again without a mask.
sub are_masked ($body) {
    my %is_product;
    for my $instruction (grep { $_->{mnemonic} =~ /^v/ && @{ $_->{operands} } } @$body) {
        my ($mnemonic, @sources) = ($instruction->{mnemonic}, @{ $instruction->{operands} });
        my $target       = pop @sources;
        my $uses_product = any { $is_product{$_} } @sources;
        return 0 if $uses_product && $mnemonic =~ /^(?:vpmuludq|vpsllq)$/;
        $is_product{$target} = $mnemonic eq 'vpmuludq' || ($mnemonic eq 'vmovdqu' && $uses_product);
    }
    return 1;
}

1;
