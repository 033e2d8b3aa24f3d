"""What the processor does in a few instructions, and Numba has no name for."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Final, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

from crew.players.kernel.compiling import Array

cgutils: Final[Any] = import_module("numba.core.cgutils")

WIDTH: Final = 32
"""How many 16-bit numbers a row of weights has."""


def _of_bits(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        signature = numba.int64(numba.int64)
        return signature, lambda _context, builder, _signature, values: emit(builder, *values)

    return cast(Callable[[int], int], intrinsic(typed))


size_of: Final = _of_bits(lambda builder, bits: builder.ctpop(bits))
"""How many bits are set."""
lowest: Final = _of_bits(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
"""The place of the lowest bit that is set."""
highest: Final = _of_bits(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit))
)


def _emit_balance(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    weights, rows, sums = (
        context.make_array(signature.args[n])(context, builder, values[n]).data for n in (0, 1, 3)
    )
    short, whole = ir.VectorType(ir.IntType(16), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)
    table = builder.bitcast(weights, short.as_pointer())
    so_far = cgutils.alloca_once_value(builder, short(None))
    with cgutils.for_range(builder, values[2]) as loop:
        row = builder.gep(table, [builder.load(builder.gep(rows, [loop.index]))])
        builder.store(builder.add(builder.load(so_far), builder.load(row, align=2)), so_far)
    total = builder.load(so_far)
    total = builder.select(builder.icmp_signed(">", total, short(None)), total, short(None))
    builder.store(total, builder.bitcast(sums, short.as_pointer()), align=2)
    signs = short([1] * (WIDTH // 2) + [-1] * (WIDTH // 2))
    kind, name = ir.FunctionType(whole.element, [whole]), f"llvm.vector.reduce.add.v{WIDTH}i32"
    add_up = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(add_up, [builder.sext(builder.mul(total, signs), whole)])


def _balance(_context: Any, weights: Any, rows: Any, _count: Any, sums: Any) -> Any:
    return numba.int32(weights, rows, numba.int64, sums), _emit_balance


balance: Final = cast(Callable[[Array, Array, int, Array], int], intrinsic(_balance))
"""`balance(weights, rows, count, sums)` adds up the first `count` of these rows of the weights into
`sums`, with 0 for a sum below 0. It gives the first half of the sums less the second half.

It is written out in vectors, since as a loop it takes several times as long."""
