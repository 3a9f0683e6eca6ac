# The product kernels of src/kernels/lane_kernels.inc, which the point kernels call.
package Ecjet::Lanes::ProductKernels;
use v5.36;
use List::Util     qw(max min);
use Ecjet::Emitter qw(emit);

my ($RESULT, @FACTORS) = qw(%rdi %rsi %rdx %rcx %r8);
my ($SCAN, $OUT, $ROW) = qw(%rcx %r9 %r10);

# A term is its sign and the numbers of its two arguments. The result may overwrite a factor: once
# its limb i is known, only products of higher limbs remain.
sub _store_products ($field, @terms) {
    my @x = map { $field->load($_, 0, $field->tight) } @FACTORS;
    $field->store($RESULT, 0, $field->tight,
        $field->sum_of_products(map { [$_->[0], @x[@$_[1, 2]]] } @terms));
    return;
}

# The scan's loads wait for the second-level cache, so they are spread over the whole product. One
# bit, 64 - index places up, moves a place with each entry, and a blend reads only the top place.
sub _mul_and_scan ($field, $row_entries) {
    my $program = $field->{program};
    my $bytes   = 16 * $field->{words};
    my $index   = $field->op(vpbroadcastq => "16($SCAN)");
    my $places  = $field->op(vpsubq  => $index,  $field->vector(64));
    my $bit     = $field->op(vpsllvq => $places, $field->vector(1));

    # An entry's last two pieces may overlap, and the smallest entry fills only half a vector.
    my $is_half = $bytes < 32;
    my @offsets = map { max 0, min 32 * $_, $bytes - 32 } 0 .. ($bytes - 1) / 32;
    my @pieces  = ($field->vector(0)) x @offsets;
    my $entry   = 0;
    local $field->{meanwhile} = sub ($progress) {
        for (; $entry < $progress * $row_entries; $entry++) {
            for my $i (keys @pieces) {
                my $at    = $bytes * $entry + $offsets[$i] . "($ROW)";
                my $piece = $is_half ? $field->op(vbroadcasti128 => $at) : $program->memory($at);
                $pieces[$i] = $field->op(vblendvpd => $bit, $piece, $pieces[$i]);
            }
            $bit = $field->op(vpaddq => $bit, $bit);
        }
    };
    _store_products($field, [1, 0, 1]);
    $program->store("$offsets[$_]($OUT)", $pieces[$_], $is_half) for keys @pieces;
    return sub ($body) {
        emit mov => "0($SCAN)", $OUT;
        emit mov => "8($SCAN)", $ROW;
        $body->();
    };
}

# Each name, with the code that builds the kernel on a Field and may return what surrounds it.
sub all ($row_entries) {
    return (
        mul          => sub ($field) { _store_products($field, [1, 0, 1]) },
        sqr          => sub ($field) { _store_products($field, [1, 0, 0]) },
        mul_sub      => sub ($field) { _store_products($field, [1, 0, 1], [-1, 2, 3]) },
        mul_and_scan => sub ($field) { _mul_and_scan($field, $row_entries) },
    );
}

1;
