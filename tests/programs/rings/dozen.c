// A right list of a dozen functions, on a struct that stands for the list.
#include <conio.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Cell {
    long value;
    struct Cell *next, *prev;
} *Link;

typedef struct {
    Link head;
    int size;
} Ring;

void init(Ring* ring) { ring->head = NULL, ring->size = 0; }

static Link link_before(Ring* ring, Link after, long value) {
    Link new = malloc(sizeof *new);
    new->value = value;
    new->next = after ? after : new;
    new->prev = after ? after->prev : new;
    new->prev->next = new->next->prev = new;
    if (ring->size++ == 0) ring->head = new;
    return new;
}

static Link at(Ring* ring, int index) {
    Link cell = ring->head;
    while (index-- > 0) cell = cell->next;
    return cell;
}

void push_back(Ring* ring, long value) { link_before(ring, ring->head, value); }
void push_front(Ring* ring, long value) { ring->head = link_before(ring, ring->head, value); }

void insert_at(Ring* ring, int index, long value) {
    if (index == 0) push_front(ring, value);
    else link_before(ring, at(ring, index), value);
}

void delete(Ring* ring, Link cell) {
    if (cell == ring->head) ring->head = cell->next;
    cell->prev->next = cell->next;
    cell->next->prev = cell->prev;
    free(cell);
    if (--ring->size == 0) ring->head = NULL;
}

void pop_front(Ring* ring) { if (ring->head != NULL) delete(ring, ring->head); }
void pop_back(Ring* ring) { if (ring->head != NULL) delete(ring, ring->head->prev); }

void remove_at(Ring* ring) {
    int position;
    printf("Position: ");
    scanf("%d", &position);
    if (position >= 1 && position <= ring->size) delete(ring, at(ring, position - 1));
}

int contains(Ring* ring, long value) {
    for (int index = 0; index < ring->size; index++) {
        if (at(ring, index)->value == value) return 1;
    }
    return 0;
}

int is_empty(Ring* ring) { return ring->head == NULL; }
int length(Ring* ring) { return ring->size; }
void rotate(Ring* ring) { if (ring->head != NULL) ring->head = ring->head->next; }

void display(Ring* ring) {
    for (int index = 0; index < ring->size; index++) printf("%ld", at(ring, index)->value);
    getch();
}

void main() {
    Ring ring;
    clrscr();
    init(&ring);
    push_back(&ring, 1), push_front(&ring, 2), insert_at(&ring, 1, 3), push_back(&ring, 4), rotate(&ring);
    delete(&ring, ring.head), pop_front(&ring), pop_back(&ring), remove_at(&ring), display(&ring);
    printf("%d %d %d", contains(&ring, 1), is_empty(&ring), length(&ring));
}
