/* Vectors and colors, in f32. */
#include "wander/library/library.h"

SKY_BUILTIN(vector_vec)
{
    return sky_give_vector(result,
                           (sky_vec3){(float)args[0].number, (float)args[1].number, (float)args[2].number});
}

SKY_BUILTIN(vector_length)
{
    return sky_give_number(result, sky_vec3_length(sky_as_vec3(args[0])));
}

SKY_BUILTIN(vector_normalize)
{
    return sky_give_vector(result, sky_vec3_normalize(sky_as_vec3(args[0])));
}

SKY_BUILTIN(vector_dot)
{
    return sky_give_number(result, sky_vec3_dot(sky_as_vec3(args[0]), sky_as_vec3(args[1])));
}

SKY_BUILTIN(vector_cross)
{
    return sky_give_vector(result, sky_vec3_cross(sky_as_vec3(args[0]), sky_as_vec3(args[1])));
}

SKY_BUILTIN(vector_distance)
{
    sky_vec3 a, b;
    return sky_vm_point(vm, args[0], &a) && sky_vm_point(vm, args[1], &b) &&
           sky_give_number(result, sky_vec3_distance(a, b));
}

SKY_BUILTIN(vector_direction)
{
    sky_vec3 from, to;
    return sky_vm_point(vm, args[0], &from) && sky_vm_point(vm, args[1], &to) &&
           sky_give_vector(result, sky_vec3_normalize(sky_vec3_sub(to, from)));
}

SKY_BUILTIN(color_color)
{
    sky_color color = {(float)args[0].number, (float)args[1].number, (float)args[2].number,
                       count > 3 ? (float)args[3].number : 1};
    return sky_vm_allocated(vm, sky_color_new(vm->heap, color, result));
}

static float unit(double x)
{
    return x > 0 ? (float)SKY_MIN(x, 1) : 0;
}

SKY_BUILTIN(color_hsv)
{
    float sixths = unit(args[0].number - floor(args[0].number)) * 6, saturation = unit(args[1].number),
          v = unit(args[2].number);
    float along = sixths - floorf(sixths);
    float low = v * (1 - saturation), falling = v * (1 - along * saturation),
          rising = v * (1 - (1 - along) * saturation);
    const sky_color sectors[] = {{v, rising, low, 1},  {falling, v, low, 1}, {low, v, rising, 1},
                                 {low, falling, v, 1}, {rising, low, v, 1},  {v, low, falling, 1}};
    return sky_vm_allocated(vm, sky_color_new(vm->heap, sectors[(int)sixths % 6], result));
}

enum { N = SKY_NUMBER, V = SKY_VECTOR, P = SKY_POINT, PURE = SKY_READS_ONLY };

static const sky_builtin builtins[] = {
    {"vec", vector_vec, {{"x", N}, {"y", N}, {"z", N}}, V, PURE, "The same as (x, y, z)."},
    {"length", vector_length, {{"v", V}}, N, PURE, "The same as v.length."},
    {"normalize", vector_normalize, {{"v", V}}, V, PURE, "v at length 1; zero when v has no direction."},
    {"dot", vector_dot, {{"a", V}, {"b", V}}, N, PURE, "The dot product."},
    {"cross", vector_cross, {{"a", V}, {"b", V}}, V, PURE, "The right-handed cross product."},
    {"distance", vector_distance, {{"a", P}, {"b", P}}, N, PURE, "Meters between two points in the world."},
    {"direction",
     vector_direction,
     {{"from", P}, {"to", P}},
     V,
     PURE,
     "The way from one point to another, at length 1."},
    {"color",
     color_color,
     {{"r", N}, {"g", N}, {"b", N}, {"a", N, true}},
     SKY_COLOR,
     PURE,
     "A color from channels, which may pass 1. Alpha is 1 unless given."},
    {"hsv",
     color_hsv,
     {{"hue", N}, {"saturation", N}, {"value", N}},
     SKY_COLOR,
     PURE,
     "A color from a hue in turns; the others are held to 0..1."},
};

const sky_builtin_group sky_vector_builtins = {"Vectors and colors", builtins, SKY_COUNT(builtins)};
