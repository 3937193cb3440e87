// Writes a snapshot of an object. It is a part of driver.c. The other side is fields.h, or the holder of a list.
//
// A pointer is followed only into a block that blocks.h has watched, so a wrong one does no harm.

#ifdef CIRCLE_FIELDS

enum { MOST_FIELDS = 256, MOST_MET = 4096, MOST_SHOWN = 64 };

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
        struct Field field = {tag, class_name, name, read};
        fields[place] = field;
    }
    return place;
}

static const struct Field* first_field(const void* tag) {
    for (const struct Field* field = fields; field < fields + MOST_FIELDS; field++) {
        if (field->tag == tag) {
            return field;
        }
    }
    return NULL;
}

int circle_knows(const void* tag) { return first_field(tag) != NULL; }

static int is_filled(const void* bytes, size_t size, unsigned char pattern) {
    while (size > 0 && ((const unsigned char*)bytes)[size - 1] == pattern) {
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
        struct Met added = {address, tag};
        met[met_count++] = added;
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
    if (target == NULL) {
        circle_add_json("null");
    } else if (is_filled(&target, sizeof target, NEVER_SET)) {
        add_unreadable("never_set");
    } else if (block != NULL ? block->is_freed : is_filled(&target, sizeof target, FREED)) {
        add_unreadable("deleted");
    } else if (block == NULL || !circle_knows(tag)) {
        add_unreadable("unknown");
    } else {
        circle_add_json("{\"to\":");
        circle_add_integer(number_of(target, tag));
        circle_add_json("}");
    }
}

void circle_add_number(const void* bytes, size_t size, long long value, int is_bool) {
    // A number that was never set stays so if it is counted up or down, which changes its first byte.
    size_t skipped = size > 2 ? 1 : 0;
    if (is_filled((const char*)bytes + skipped, size - skipped, NEVER_SET)) {
        add_unreadable("never_set");
    } else if (is_bool) {
        circle_add_json(value != 0 ? "true" : "false");
    } else {
        circle_add_integer(value);
    }
}

// Any other text may not have an end, or may lie in a block that was freed.
void circle_add_digits(const char* text) {
    const Block* block = block_around(text);
    if (text == NULL || is_filled(&text, sizeof text, NEVER_SET) || (block != NULL && block->is_freed) || circle_number(text) == 0) {
        add_unreadable("unknown");
    } else {
        circle_add_integer(circle_number(text));
    }
}

// A node that points at the first of an array of nodes means only that one.
size_t circle_array_bytes(const void* start, const void* tag) {
    const Block* block = block_around(start);
    int is_array = block != NULL && block->start == start && block->maker == NEW_ARRAY && !block->is_freed;
    return is_array && tag != tag_being_read ? block->size : 0;
}

void circle_add_snapshot(const void* object, const void* tag) {
    shown_count = 0;
    number_of(object, tag);
    circle_add_json("[");
    for (int place = 0; place < shown_count; place++) {
        const struct Met next = met[shown[place]];
        const struct Field* first = first_field(tag_being_read = next.tag);
        circle_add_json(place == 0 ? "{\"id\":" : ",{\"id\":");
        circle_add_integer(shown[place]);
        circle_add_json(",\"class\":");
        circle_add_text(first == NULL ? "" : first->class_name);
        circle_add_json(",\"fields\":[");
        for (const struct Field* field = fields; field < fields + MOST_FIELDS; field++) {
            if (field->tag == next.tag) {
                circle_add_json(field == first ? "[" : ",[");
                circle_add_text(field->name);
                circle_add_json(",");
                field->read(next.address);
                circle_add_json("]");
            }
        }
        circle_add_json("]}");
    }
    circle_add_json("]");
}

static void forget_objects(void) { met_count = 0; }

#else
static void forget_objects(void) {}
#endif
