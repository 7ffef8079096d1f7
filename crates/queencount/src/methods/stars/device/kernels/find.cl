// Finds the pairs, and puts each in its bin's tray.
//
// A work-group takes one list of starts, so its bins differ only in the open columns. Each work-item has a stack of its
// own, and every step of every work-item is the same: it gives the top node one child. So a warp stays together, at
// whatever depths its work-items are.
//
// A node's diagonals are rotated so that bit c is its own row's square in column c.
//
//     lines:  [ the rows left, its own lowest | the free open columns ]
//                                   ROWS_FROM ^
//
// A start's own row is a dummy, and a pair has no row left. Both are rotated as for the quarter's first row.

// The lines of a start that is used up. With a row left and no column, it has no child and is no pair.
#define SPENT (3 * DUMMY)

// Puts a queen on the lowest of the node's choices, and advances to the next row.
Node child_of(Node node, local const ushort *advances) {
    uint queen = node.choices & -node.choices, advance = advances[node.lines >> ROWS_FROM];
    uint by = advance >> OPEN_COLUMNS, down = node.down ^ queen;
    Node child = {rotate(node.up ^ queen, by), upsample(down, down) >> by};
    child.lines = (node.lines ^ queen) & (node.lines - DUMMY | low_bits(ROWS_FROM));
    child.choices = child.up & child.down & child.lines & advance;
    return child;
}

// A start's node has one choice, on the dummy row. That bit is flipped in its diagonals, and `child_of` flips it back.
Node node_of(Node start) {
    return (Node){start.up ^ DUMMY, rotate(start.down, -15u) ^ DUMMY, start.lines, DUMMY};
}

kernel void find(global const Common *common, global const Stint *stints, uint stint_count, global const List *lists,
                 global const Node *starts, global const ushort *all_advances, global Claims *claims, uint room,
                 global Page *pages, global uint4 *pairs, uint space_len, local Node *space, local ushort *advances,
                 local Ledger *ledger) {
    local uint next_start, items_done, is_over;
    uint item = get_local_id(0), items = get_local_size(0);
    uint group = get_group_id(0), settled = common->tasks[group / stint_count], number = group % stint_count;
    global const Stint *stint = stints + number;
    List list = lists[number << common->settled | settled];
    if (!list.len || is_repeat(common, stint, settled)) return;

    if (item == 0) next_start = list.first, items_done = is_over = 0;
    uint advance_count = max(2u << common->core, 4u);
    FOR_EACH(rows, advance_count) advances[rows] = all_advances[stint->job * advance_count + rows];
    // A node is stacked only while its child is searched, so the last row needs no room. The trays take what is left.
    uint queens = common->core - popcount(settled), stacked = sub_sat(queens, 1u) * items;
    Trays trays = lay_trays(ledger, common->open, queens, (local uint2 *)(space + stacked), 2 * (space_len - stacked));
    uint columns = settled << common->open | low_bits(common->open);
    Page heading = {PAGE, columns, stint->later_frames, stint->job, stint->first_place};
    Book book = {claims, room, pages, pairs, heading};

    // The next start is fetched ahead, so that no step waits for global memory.
    Node node = {0, 0, 0, 0}, start = {0, 0, SPENT, 0};
    uint top = item, end = list.first + list.len;
    bool has_starts = true, is_done = false;
    do {
        UNROLLED for (uint step = 0; step < STEPS; step++) {
            bool is_new = !node.choices && top < items, is_popped = !node.choices && top >= items;
            if (is_new) node = node_of(start), start.lines = SPENT;
            if (is_popped) node = space[top -= items];
            Node child = child_of(node, advances);
            // A pair that meets a full tray is found again in the next step.
            node.choices &= node.choices - !is_refused(trays, child);
            if (child.choices && node.choices) space[top] = node, top += items;
            if (child.choices) node = child;
        }
        if (has_starts && start.lines == SPENT) {
            uint index = atomic_inc(&next_start);
            has_starts = index < end;
            if (has_starts) start = starts[index];
        }
        if (!is_done && !has_starts && !node.choices && top < items) is_done = true, atomic_inc(&items_done);
        barrier(CLK_LOCAL_MEM_FENCE);

        // If there is no room, the host tries again.
        FOR_EACH(bin, trays.count) {
            if (!empty_tray(trays, bin, book)) atomic_inc(&is_over);
        }
        if (item == 0 && items_done == items) atomic_inc(&is_over);
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (!is_over);

    FOR_EACH(bin, trays.count) close_tray(trays, bin, book);
}
