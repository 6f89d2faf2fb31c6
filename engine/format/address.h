// Finds values by path, as in "objects.table.position", in a scene that has been read.
#pragma once

#include "base/map.h"
#include "format/field.h"

// An entry of a catalog, such as a material or a prefab.
typedef struct {
    const Table *table;
    const char *name;
    Node *thing;
} Named;

// Start with the first four members.
typedef struct Directory {
    const Table *table;
    Node *root;
    LIST(Named) named;       // in the order of their tables' addresses
    Arena *arena;            // for the copies that writing makes
    Field top;               // stands for the root
    Map unshared;            // things and lists that only one path leads to
    Map item_of_name;        // by list and name
    ARRAY(void *) collected; // new copies of things whose table is `collected`
} Directory;

void directory_free(Directory *directory);

typedef struct Address {
    Node *owner;        // the struct that `field` describes a member of
    const Field *field; // NULL: there is nothing here
    void *member;
    const char *label; // its key or its name; NULL for an item that has only its index
    bool is_element;   // one item of the field's list or catalog, not all of it
    bool is_fixed;     // cannot be live, as in a prefab, whose users have their own copies
} Address;

// For a kind of value whose children no field table describes.
struct Children {
    size_t (*count)(const Address *address);
    Address (*get)(const Address *address, size_t index);      // `index` is below the count
    void (*own)(Directory *directory, const Address *address); // unshares them; may be NULL
    bool is_list;                                              // otherwise they have labels
};

// Points `*pointer` at a copy that no other path leads to, unless it is one already.
void directory_unshare(Directory *directory, void *pointer, size_t size);

// What a path names may be shared, as the users of a prefab share its children. TO_WRITE first
// gives the path its own copy.
typedef enum { TO_READ, TO_WRITE } Access;

// The empty path is the top level. `diagnostics` may be NULL, to say nothing of a failure.
Address address_find(Directory *directory, Reference path, Access access, Diagnostics *diagnostics);

// Whether it has all its required keys; a prefab may leave some to its users.
bool thing_is_complete(const Table *table, const Node *thing);

bool address_is_collection(const Address *address);
// The struct of a table; NULL for anything else, and for a table that is not given.
Node *address_thing(const Address *address);
// The keys of a table that apply to its type, or the items of a collection.
size_t address_child_count(const Directory *directory, const Address *address);
Address address_child(const Directory *directory, const Address *address, size_t index);
