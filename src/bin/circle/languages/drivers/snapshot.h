// Writes a snapshot of a C++ object. It is a part of driver.c, and fields.h is the other side.
//
// A pointer is followed only into a block that blocks.h has watched, so a wrong one does no harm.

#ifdef CIRCLE_FIELDS
#include "fields.h"

const int MOST_FIELDS = 256, MOST_MET = 4096, MOST_SHOWN = 64;

static struct Field {
    const void* tag;
    const char* class_name;
    const char* name;
    circle_reader read;
} fields[MOST_FIELDS];

// An object's number is its place here, for the whole case.
static struct Met {
    const void* address;
    const void* tag;
} met[MOST_MET];
static int met_count;

// These are the objects of the snapshot that is being written.
static int shown[MOST_SHOWN], shown_count;
static const void* tag_being_read;

int circle_know_field(int place, const void* tag, const char* class_name, const char* name, circle_reader read) {
    if (place < MOST_FIELDS) {
        fields[place] = {tag, class_name, name, read};
    }
    return place;
}

static const Field* first_field(const void* tag) {
    for (const Field& field : fields) {
        if (field.tag == tag) {
            return &field;
        }
    }
    return nullptr;
}

bool circle_knows(const void* tag) { return first_field(tag) != nullptr; }

static const Block* block_around(const void* address) {
    const Block* block = latest;
    while (block != nullptr && reinterpret_cast<size_t>(address) - reinterpret_cast<size_t>(block->start) >= block->size) {
        block = block->earlier;
    }
    return block;
}

static bool is_filled(const void* bytes, size_t size, unsigned char pattern) {
    while (size > 0 && static_cast<const unsigned char*>(bytes)[size - 1] == pattern) {
        size--;
    }
    return size == 0;
}

static void add_unreadable(const char* why) {
    circle_add_json("{\"why\":");
    circle_add_text(why);
    circle_add_json("}");
}

static int number_of(const void* address, const void* tag) {
    int number = 0, place = 0;
    while (number < met_count && (met[number].address != address || met[number].tag != tag)) {
        number++;
    }
    if (number == met_count && met_count + 1 < MOST_MET) {
        met[met_count++] = {address, tag};
    }
    while (place < shown_count && shown[place] != number) {
        place++;
    }
    if (place == shown_count && place < MOST_SHOWN && number < met_count) {
        shown[shown_count++] = number;
    }
    return number;
}

void circle_add_link(const void* target, const void* tag) {
    const Block* block = block_around(target);
    if (target == nullptr) {
        circle_add_json("null");
    } else if (is_filled(&target, sizeof target, NEVER_SET)) {
        add_unreadable("never_set");
    } else if (block != nullptr ? block->is_freed : is_filled(&target, sizeof target, FREED)) {
        add_unreadable("deleted");
    } else if (block == nullptr || !circle_knows(tag)) {
        add_unreadable("unknown");
    } else {
        circle_add_json("{\"to\":");
        circle_add_integer(number_of(target, tag));
        circle_add_json("}");
    }
}

void circle_add_number(const void* bytes, size_t size, long long value, bool is_bool) {
    // A number that was never set stays so if it is counted up or down, which changes its first byte.
    size_t skipped = size > 2 ? 1 : 0;
    if (is_filled(static_cast<const char*>(bytes) + skipped, size - skipped, NEVER_SET)) {
        add_unreadable("never_set");
    } else if (is_bool) {
        circle_add_json(value != 0 ? "true" : "false");
    } else {
        circle_add_integer(value);
    }
}

// A node that points at the first of an array of nodes means only that one.
size_t circle_array_bytes(const void* start, const void* tag) {
    const Block* block = block_around(start);
    bool is_array = block != nullptr && block->start == start && block->maker == NEW_ARRAY && !block->is_freed;
    return is_array && tag != tag_being_read ? block->size : 0;
}

void circle_add_snapshot(const void* object, const void* tag) {
    shown_count = 0;
    number_of(object, tag);
    circle_add_json("[");
    for (int place = 0; place < shown_count; place++) {
        const Met next = met[shown[place]];
        const Field* first = first_field(tag_being_read = next.tag);
        circle_add_json(place == 0 ? "{\"id\":" : ",{\"id\":");
        circle_add_integer(shown[place]);
        circle_add_json(",\"class\":");
        circle_add_text(first == nullptr ? "" : first->class_name);
        circle_add_json(",\"fields\":[");
        for (const Field& field : fields) {
            if (field.tag == next.tag) {
                circle_add_json(&field == first ? "[" : ",[");
                circle_add_text(field.name);
                circle_add_json(",");
                field.read(next.address);
                circle_add_json("]");
            }
        }
        circle_add_json("]}");
    }
    circle_add_json("]");
}

static void forget_objects() { met_count = 0; }

#else
static void forget_objects(void) {}
#endif
