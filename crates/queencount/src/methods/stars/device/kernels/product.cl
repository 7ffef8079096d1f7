// Multiplies a job's two colours. A work-group takes one stretch.
//
// `links` has the places of each choice of columns, in black and in white. `weights` goes by whether Ce ties, then by
// white's set, then by black's.
kernel void multiply_colours(global const Stretch *stretches, global const uint2 *links, global const uint *weights,
                             global const uint *black, uint black_len, global const uint *white, uint white_len,
                             global ulong *values) {
    local ulong sums[MOST_ITEMS];
    Stretch stretch = stretches[get_group_id(0)];
    uint item = get_local_id(0), items = get_local_size(0);
    ulong value = 0;
    for (uint sets = item; sets < SEATS * SEATS; sets += items) {
        uint weight = weights[SEATS * SEATS * stretch.ce_ties + sets], black_set = sets % SEATS, white_set = sets / SEATS;
        if (!weight) continue;
        global const uint *in_black = black + (ulong)SEATS * white_set * black_len + black_set;
        global const uint *in_white = white + (ulong)SEATS * black_set * white_len + white_set;
        ulong sum = 0;
        for (uint link = stretch.start; link < stretch.end; link++) {
            sum += (ulong)in_black[SEATS * links[link].x] * in_white[SEATS * links[link].y];
        }
        value += weight * sum;
    }
    sums[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
        for (uint i = 1; i < items; i++) value += sums[i];
        values[get_group_id(0)] = value;
    }
}
