# Prints a Formula as a C function that calls a set's field kernels. The file that it goes into
# defines the elements `zero` and `one`.
package Ecjet::FormulaInC;
use v5.36;

sub _operand ($formula, $name) {
    return (qw(zero one))[$name] if $name =~ /^\d+$/;
    my ($pointer, $index) = $formula->place($name);
    return $pointer ? "&$pointer\[(size_t)$index * CURVE_LIMBS]" : $name;
}

sub _statement ($formula, $step) {
    my ($kernel, @names)    = $formula->call_for($step);
    my ($result, @operands) = map { _operand($formula, $_) } $step->{result}, @names;
    my $list = join ', ', @operands;
    return {
        copy   => "memcpy($result, $list, sizeof zero);",
        select => "ecjet_limbs_select($result, " . ($step->{mask} // '') . ", $list, CURVE_LIMBS);",
        zero   => "const ecjet_mask $result = "
            . join(' & ', map { "ecjet_limbs_is_zero($_, CURVE_LIMBS)" } @operands) . ';',
    }->{$kernel} // "KERNEL($kernel)($result, $list);";
}

sub print_function ($formula) {
    my @parameters = (
        (map { ($formula->writes_through($_) ? '' : 'const ') . "uint64_t *$_" } $formula->pointers),
        (map { "uint64_t $_" } $formula->words),
        (map { "size_t $_" } $formula->repeat),
    );
    my @body = map { _statement($formula, $_) } $formula->steps;
    @body = ("for (; $_ > 0; $_--) {", (map { "    $_" } @body), '}') for $formula->repeat;
    say "\nvoid KERNEL(", $formula->name, ')(', join(', ', @parameters), ")\n{";
    say "    $_" for (map { "uint64_t $_\[CURVE_LIMBS];" } $formula->temporaries), @body;
    say '}';
    return;
}

1;
