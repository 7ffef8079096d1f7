// What the kernels share. They are in OpenCL C 1.2, and `layouts.rs` gives them their structs and constants.
//
// A placement is held as the diagonals that it leaves free. The square in a quarter's row r and column c is on bit r + c
// of `up`, and on bit 15 - r + c of `down`; on odd columns, one bit higher in one of them.

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define FOR_EACH(i, len) for (uint i = get_local_id(0); i < (len); i += get_local_size(0))

// The bit of a node's lowest row, which for a start is a dummy.
#define DUMMY (1u << ROWS_FROM)

uint highest(uint bits) {
    return 31 - clz(bits);
}

uint low_bits(uint count) {
    return (1u << count) - 1;
}
