package circle_driver;

import static circle_driver.Driver.quoted;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.StringJoiner;

/** Writes snapshots of the code's objects. An object keeps its number for a whole case. */
final class Nodes {
    static final int MOST_SHOWN = 64;

    private final Class<?> type;
    private final Map<Object, Integer> ids = new IdentityHashMap<>();

    Nodes(Class<?> type) {
        this.type = type;
    }

    /** Writes the objects that are `found`, and those that they lead to. */
    String objects(List<Object> found) throws IllegalAccessException {
        StringJoiner all = new StringJoiner(",");
        for (int i = 0; i < Math.min(found.size(), MOST_SHOWN); i++) {
            Object object = found.get(i);
            StringJoiner fields = new StringJoiner(",", "[", "]");
            for (Class<?> owner = object.getClass(); isOwn(owner); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    // Some lists keep their first node in a static field.
                    if (!field.isSynthetic() && (i == 0 || !Modifier.isStatic(field.getModifiers()))) {
                        field.setAccessible(true);
                        fields.add("[" + quoted(field.getName()) + "," + held(field.get(object), found, true) + "]");
                    }
                }
            }
            String name = quoted(object.getClass().getSimpleName());
            all.add("{\"id\":" + id(object) + ",\"class\":" + name + ",\"fields\":" + fields + "}");
        }
        return all.toString();
    }

    /** Adds the code's own objects to `found`. None of their methods may run, not even `equals`. */
    String held(Object value, List<Object> found, boolean mayHaveItems) {
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long) {
            return String.valueOf(value);
        } else if (value instanceof String || value instanceof Character) {
            return quoted(value.toString());
        } else if (value instanceof Double || value instanceof Float || value instanceof Short || value instanceof Byte) {
            return String.valueOf(((Number) value).longValue());
        } else if (isOwn(value.getClass())) {
            int place = 0;
            while (place < found.size() && found.get(place) != value) {
                place++;
            }
            if (place == found.size()) {
                found.add(value);
            }
            return "{\"to\":" + id(value) + "}";
        }
        // A wrapper, whose name has a $, could call the code's own methods.
        Object values = value instanceof Map && isStandard(value) ? ((Map<?, ?>) value).values() : value;
        Object array = values instanceof Collection && isStandard(value) ? ((Collection<?>) values).toArray() : value;
        if (!array.getClass().isArray() || !mayHaveItems) {
            return "{\"why\":\"unknown\"}";
        }
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int i = 0; i < Math.min(Array.getLength(array), MOST_SHOWN); i++) {
            items.add(held(Array.get(array, i), found, false));
        }
        if (array == value || value instanceof RandomAccess || value instanceof ArrayDeque) {
            return items.toString();
        }
        return "{\"collection\":" + items + ",\"linked\":" + (value instanceof LinkedList) + "}";
    }

    private static boolean isStandard(Object value) {
        return value.getClass().getName().matches("java\\.util\\.[\\w.]+");
    }

    boolean isOwn(Class<?> other) {
        return other != null && !other.isArray() && other.getClassLoader() == type.getClassLoader();
    }

    int id(Object object) {
        ids.putIfAbsent(object, ids.size());
        return ids.get(object);
    }
}
