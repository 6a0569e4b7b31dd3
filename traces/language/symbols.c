#include "traces/language/symbols.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool name_from(const char *text, size_t length, Name *name)
{
    *name = (Name){""};
    for (size_t i = 0; i < MIN(length, sizeof name->text - 1); i++) {
        name->text[i] = (char)tolower((unsigned char)text[i]);
    }
    return length > 0 && length < sizeof name->text;
}

/* The name's slot, or the free one that it would take. The hash is FNV-1a. */
static Symbol *slot_for(const Symbols *symbols, const Name *name)
{
    size_t index = 2166136261U;
    for (const char *next = name->text; *next; next++) {
        index = (index ^ (unsigned char)*next) * 16777619U;
    }
    for (;; index++) {
        Symbol *slot = &symbols->slots[index % symbols->capacity];
        if (!*slot->name.text || strcmp(slot->name.text, name->text) == 0) {
            return slot;
        }
    }
}

Symbol *symbols_find(const Symbols *symbols, const Name *name)
{
    Symbol *slot = symbols->capacity > 0 ? slot_for(symbols, name) : NULL;
    return slot && *slot->name.text ? slot : NULL;
}

static bool grow(Symbols *symbols)
{
    const size_t capacity = 2 * symbols->capacity + 15;
    const Symbols grown = {calloc(capacity, sizeof(Symbol)), symbols->count, capacity};
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < symbols->capacity; i++) {
        if (*symbols->slots[i].name.text) {
            *slot_for(&grown, &symbols->slots[i].name) = symbols->slots[i];
        }
    }
    free(symbols->slots);
    *symbols = grown;
    return true;
}

Symbol *symbols_add(Symbols *symbols, const Name *name)
{
    if (2 * symbols->count >= symbols->capacity && !grow(symbols)) {
        return NULL;
    }
    Symbol *slot = slot_for(symbols, name);
    symbols->count += !*slot->name.text;
    slot->name = *name;
    return slot;
}

bool symbols_copy(Symbols *symbols, const Symbols *from)
{
    for (size_t i = 0; i < from->capacity; i++) {
        const Symbol *original = &from->slots[i];
        Symbol *copy = *original->name.text ? symbols_add(symbols, &original->name) : NULL;
        if (copy) {
            *copy = *original;
        } else if (*original->name.text) {
            return false;
        }
    }
    return true;
}

void symbols_offer(const Symbols *symbols, Suggestion *suggestion)
{
    for (size_t i = 0; i < symbols->capacity; i++) {
        if (*symbols->slots[i].name.text) {
            suggestion_offer(suggestion, symbols->slots[i].name.text);
        }
    }
}

void symbols_free(Symbols *symbols)
{
    free(symbols->slots);
    *symbols = (Symbols){0};
}
