#include "value/print.h"

#include "base/number.h"
#include "value/collection.h"

static void print_whole(sky_buf *out, int64_t number)
{
    char text[20], *end = text + sizeof text, *start = end;
    uint64_t rest = (uint64_t)(number < 0 ? -number : number);
    do {
        *--start = (char)('0' + rest % 10);
    } while (rest /= 10);
    if (number < 0)
        *--start = '-';
    sky_buf_append(out, (sky_str){start, (size_t)(end - start)});
}

static void print_number(sky_buf *out, double number)
{
    if (fabs(number) < 0x1p53 && number == (double)(int64_t)number)
        print_whole(out, (int64_t)number);
    else
        sky_buf_puts(out, sky_format_general(number).text);
}

static void print_vector(sky_buf *out, sky_vec3 vector)
{
    const float parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < SKY_COUNT(parts); i++) {
        sky_buf_puts(out, i == 0 ? "(" : ", ");
        print_number(out, parts[i]);
    }
    sky_buf_put(out, ')');
}

static void print_item(const sky_printer *printer, sky_value item)
{
    const char *quote = item.kind == SKY_STRING ? "\"" : "";
    sky_buf_puts(printer->out, quote);
    sky_value_print(printer, item);
    sky_buf_puts(printer->out, quote);
}

static void print_list(const sky_printer *printer, const sky_list *list)
{
    sky_buf_put(printer->out, '[');
    for (uint32_t i = 0; i < list->count && printer->out->size <= printer->limit; i++) {
        sky_buf_puts(printer->out, i == 0 ? "" : ", ");
        print_item(printer, list->items[i]);
    }
    sky_buf_put(printer->out, ']');
}

static void print_map(const sky_printer *printer, const sky_table *table)
{
    const char *separator = "";
    sky_buf_put(printer->out, '{');
    SKY_TABLE_EACH(slot, table) {
        if (printer->out->size > printer->limit)
            break;
        sky_buf_puts(printer->out, separator);
        sky_buf_append(printer->out, sky_string_str(table->keys[slot]));
        sky_buf_puts(printer->out, ": ");
        print_item(printer, table->values[slot]);
        separator = ", ";
    }
    sky_buf_put(printer->out, '}');
}

void sky_value_print(const sky_printer *printer, sky_value value)
{
    sky_buf *out = printer->out;
    switch (value.kind) {
    case SKY_BOOL:
        sky_buf_puts(out, value.boolean ? "true" : "false");
        break;
    case SKY_NUMBER:
        print_number(out, value.number);
        break;
    case SKY_VECTOR:
        print_vector(out, sky_as_vec3(value));
        break;
    case SKY_COLOR:
        sky_buf_puts(out, sky_color_hex(value.color->rgba).text);
        break;
    case SKY_ENTITY: {
        const sky_string *name = printer->name_of(printer->context, value);
        sky_buf_append(out, name ? sky_string_str(name) : sky_str_of("<destroyed entity>"));
        break;
    }
    case SKY_STRING:
        sky_buf_append(out, sky_string_str(value.string));
        break;
    case SKY_LIST:
        print_list(printer, value.list);
        break;
    case SKY_MAP:
        print_map(printer, &value.map->table);
        break;
    default:
        sky_buf_puts(out, "none");
    }
}
