// Carries pairs to their pages, four at a time.
//
// A card writes its memory in sectors of 32 bytes. With so many pages open, the cache drops a sector before its next pair
// comes, and single pairs take twice as long as the whole search. So each bin's pairs wait in a *tray* in local memory.

// The pairs of tray b are at b, b + stride and so on, below len.
typedef struct {
    local Ledger *ledger;
    local uint2 *pairs;
    uint count, stride, len;
} Trays;

// The pages, and the heading for a new one. Its `columns` has every open column set, until the bin's free ones go.
typedef struct {
    global Claims *claims;
    uint room;
    global Page *pages;
    global uint4 *pairs;
    Page heading;
} Book;

// Shares the room among the ways to put so many queens on the open columns. Every work-item must call it.
Trays lay_trays(local Ledger *ledger, uint open, uint queens, local uint2 *pairs, uint room) {
    if (get_local_id(0) == 0) ledger->count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH(columns, 1u << open) {
        if (popcount(columns) + queens != open) continue;
        uint bin = atomic_inc(&ledger->count);
        ledger->tickets[columns % TICKETS] = bin, ledger->ends[bin] = 0, ledger->columns[bin] = columns;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // With a stride that is a multiple of 16, neighbouring trays lie on different banks of local memory.
    uint stride = (ledger->count + 15) / 16 * 16;
    return (Trays){ledger, pairs, ledger->count, stride, room / stride * stride};
}

// Puts the node in its tray if it is a pair. Returns whether that was full.
INLINE bool is_refused(Trays trays, Node node) {
    bool is_pair = node.lines < DUMMY;
    uint at = is_pair ? atomic_add(trays.ledger->tickets + node.lines % TICKETS, trays.stride) : 0;
    if (is_pair & (at < trays.len)) trays.pairs[at] = (uint2)(node.up, rotate(node.down, 15u));
    return at >= trays.len;
}

// Leaves fewer than four pairs in the tray. Returns whether the pages had room.
INLINE bool empty_tray(Trays trays, uint bin, Book book) {
    uint columns = trays.ledger->columns[bin], stride = trays.stride;
    local uint *ticket = trays.ledger->tickets + columns % TICKETS;
    uint at = min(*ticket, trays.len + bin);
    while (at >= 4 * stride) {
        uint end = trays.ledger->ends[bin];
        if (end % PAGE == 0) {
            uint page = atomic_inc(&book.claims->pages);
            if (page >= book.room) return false;
            Page heading = book.heading;
            heading.columns ^= columns;
            book.pages[page] = heading;
            end = page * PAGE;
        }
        local const uint2 *four = trays.pairs + (at -= 4 * stride);
        global uint4 *sector = book.pairs + end / 2;
        uint2 a = four[0], b = four[stride], c = four[2 * stride], d = four[3 * stride];
        sector[0] = (uint4)(a.x, a.y, b.x, b.y), sector[1] = (uint4)(c.x, c.y, d.x, d.y);
        trays.ledger->ends[bin] = end + 4;
    }
    *ticket = at;
    return true;
}

// Makes up the last four with pairs that leave nothing free, and gives the last page its length.
INLINE void close_tray(Trays trays, uint bin, Book book) {
    local uint *ticket = trays.ledger->tickets + trays.ledger->columns[bin] % TICKETS;
    for (; *ticket != bin && *ticket < 4 * trays.stride; *ticket += trays.stride) trays.pairs[*ticket] = 0;
    empty_tray(trays, bin, book);
    uint end = trays.ledger->ends[bin];
    if (end % PAGE) book.pages[end / PAGE].len = end % PAGE;
}
