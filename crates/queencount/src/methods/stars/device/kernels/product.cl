// Multiplies the two colours of a batch. A work-group takes one stretch of one job.
//
// `links` has the places of each choice of columns, in black and in white. `weights` goes by the job, then by whether Ce
// ties, then by white's set, then by black's.
kernel void multiply_colours(global const Stretch *stretches, uint stretch_count, global const uint2 *links,
                             global const uchar *weights, global const uint *black, uint black_len,
                             global const uint *white, uint white_len, global ulong *values) {
    local ulong sums[MOST_ITEMS];
    uint item = get_local_id(0), items = get_local_size(0), group = get_group_id(0), job = group / stretch_count;
    Stretch stretch = stretches[group % stretch_count];
    weights += SEATS * SEATS * (2 * job + stretch.ce_ties);
    ulong value = 0;
    for (uint sets = item; sets < SEATS * SEATS; sets += items) {
        uint weight = weights[sets], black_set = sets % SEATS, white_set = sets / SEATS;
        if (!weight) continue;
        global const uint *in_black = black + (ulong)SEATS * (SEATS * job + white_set) * black_len + black_set;
        global const uint *in_white = white + (ulong)SEATS * (SEATS * job + black_set) * white_len + white_set;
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
        values[group] = value;
    }
}
