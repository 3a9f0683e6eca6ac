# The product kernels of src/kernels/lane_kernels.inc, which the point kernels call.
package Ecjet::Lanes::ProductKernels;
use v5.36;
use List::Util      qw(max min);
use Ecjet::Contract qw(pointer);
use Ecjet::Emitter  qw(emit);

my ($OUT, $ROW) = qw(%r9 %r10);

# A term is its sign and the numbers of its two factors. The result may overwrite a factor: once
# its limb i is known, only products of higher limbs remain.
sub _store_products ($field, $registers, @terms) {
    my ($result, @factors) = @$registers;
    my $tight = $field->bounds('tight');
    my @x     = map { $field->load($_, 0, $tight) } @factors;
    $field->store($result, 0, $tight,
        $field->sum_of_products(map { [$_->[0], @x[@$_[1, 2]]] } @terms));
    return;
}

# The scan's loads wait for the second-level cache, so they are spread over the whole product. One
# bit, 64 - index places up, moves a place with each entry, and a blend reads only the top place.
sub _mul_and_scan ($field, $row_entries, @registers) {
    my $scan    = pop @registers;
    my $program = $field->{program};
    my $bytes   = 16 * $field->{words};
    my $index   = $field->op(broadcast => "16($scan)");
    my $places  = $field->op(subtract64  => $index,  $field->vector(64));
    my $bit     = $field->op(shift_up_by => $places, $field->vector(1));

    # An entry's last two pieces may overlap, and the smallest entry fills only half a vector.
    my $is_half = $bytes < 32;
    my @offsets = map { max 0, min 32 * $_, $bytes - 32 } 0 .. ($bytes - 1) / 32;
    my @pieces  = ($field->vector(0)) x @offsets;
    my $entry   = 0;
    local $field->{meanwhile} = sub ($progress) {
        for (; $entry < $progress * $row_entries; $entry++) {
            my $if_wanted = $field->{target}->chooser_by_sign($program, $bit);
            for my $i (keys @pieces) {
                my $at    = $bytes * $entry + $offsets[$i] . "($ROW)";
                my $piece = $is_half ? $field->op(broadcast_half => $at) : $program->memory($at);
                $pieces[$i] = $if_wanted->($piece, $pieces[$i]);
            }
            $bit = $field->op(add64 => $bit, $bit);
        }
    };
    _store_products($field, \@registers, [1, 0, 1]);
    $program->store("$offsets[$_]($OUT)", $pieces[$_], $is_half) for keys @pieces;
    return sub ($body) {
        emit mov => "0($scan)", $OUT;
        emit mov => "8($scan)", $ROW;
        $body->();
    };
}

# The members of a lane_scan at this offset, for a contract.
sub scan_members ($set, $row_entries, $offset) {
    my $bytes = 16 * $set->layout->{words};
    return (
        $offset     => pointer("out$offset", $bytes,                'write'),
        $offset + 8 => pointer("row$offset", $bytes * $row_entries, 'read')
    );
}

sub generate ($set, $row_entries) {
    my ($r, @factors) = map { $set->elements($_, 1, $_ eq 'r' ? 'write' : 'read') } qw(r a b c d);
    my $sum_of = sub (@terms) {
        return sub ($field, $, @registers) { _store_products($field, \@registers, @terms) };
    };
    my $kernel = sub ($name, $computes, $build, @arguments) {
        $set->kernel($name, computes => $computes, build => $build, is_called => 1,
            arguments => [$r, @arguments]);
    };
    $kernel->(mul => 'r = a b', $sum_of->([1, 0, 1]), @factors[0, 1]);
    $kernel->(
        mul_and_scan => 'r = a b, and runs the scan',
        sub ($field, $, @registers) { _mul_and_scan($field, $row_entries, @registers) },
        @factors[0, 1], pointer(scan => 24, 'read', scan_members($set, $row_entries, 0))
    ) if !$set->is_wide;
    $kernel->(mul_sub => 'r = a b - c d', $sum_of->([1, 0, 1], [-1, 2, 3]), @factors);
    $kernel->(sqr     => 'r = a^2',       $sum_of->([1, 0, 0]),             $factors[0]);
    return;
}

1;
