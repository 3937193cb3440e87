package circle_driver;

import static circle_driver.Driver.quoted;
import static circle_driver.Driver.reply;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Watches the lists that a whole program makes, and follows the calls on them. */
public final class Watcher {
    /** While the property "circle.watch" is true, each object of a watched class adds itself to this. */
    public static final List<Object> WATCHED = new ArrayList<>();

    /** These were given to the watched objects, by code in the classes of CALLERS. */
    private static final List<Object> GIVEN = new ArrayList<>();
    private static final List<String> CALLERS = new ArrayList<>();

    private Watcher() {}

    /** Gives the fields that the reply to the program's run gains. The words are the call "watch" or "follow". */
    public static String end(Class<?> main, String[] words) throws Exception {
        if (words[0].equals("follow")) {
            endFollowing(main, Boolean.parseBoolean(words[1]));
            return "";
        }
        Nodes nodes = new Nodes(main);
        List<Object> found = new ArrayList<>();
        StringJoiner fields = new StringJoiner(",", "[", "]");
        for (int i = 0; i < Math.min(WATCHED.size(), Nodes.MOST_SHOWN); i++) {
            fields.add("[\"list" + (i + 1) + "\"," + nodes.held(WATCHED.get(i), found, false) + "]");
        }
        String root = "{\"id\":" + nodes.id(WATCHED) + ",\"class\":\"\",\"fields\":" + fields + "}";
        return ",\"nodes\":[" + root + (WATCHED.isEmpty() ? "" : ",") + nodes.objects(found) + "]";
    }

    /** Replies with a call that other code makes on a watched list, and with every list as it is before it. */
    public static void follow(Object list, Object value) {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        StringJoiner callers = new StringJoiner(",", "[", "]");
        for (int i = 2; i < stack.length; i++) {
            String owner = stack[i].getClassName();
            if (owner.equals(stack[1].getClassName()) || owner.startsWith(stack[1].getClassName() + "$")) {
                return;
            } else if (!owner.matches("(circle_driver|java|jdk|sun)\\..*")) {
                callers.add("[" + quoted(stack[i].getMethodName()) + "," + stack[i].getLineNumber() + "]");
                CALLERS.addAll(CALLERS.contains(owner) ? new ArrayList<String>() : Arrays.asList(owner));
            }
        }
        int place = 0;
        while (place < WATCHED.size() && WATCHED.get(place) != list) {
            place++;
        }
        System.setProperty("circle.follow", "false");
        GIVEN.add(value);
        String call = "[" + place + "," + quoted(stack[1].getMethodName()) + "," + quoted(value == null ? "" : textOf(value)) + "," + callers + "]";
        reply("{\"returned\":[" + call + "," + lists() + "]}");
        System.setProperty("circle.follow", "true");
    }

    /** Gives the text of each watched list, and the texts in the value at its cursor. */
    private static String lists() {
        StringJoiner all = new StringJoiner(",", "[", "]");
        for (Object list : WATCHED) {
            StringJoiner texts = new StringJoiner(",", "[", "]");
            try {
                Method current = list.getClass().getDeclaredMethod("current");
                current.setAccessible(true);
                Object value = current.invoke(list);
                for (Field field : value instanceof String ? new Field[0] : value.getClass().getDeclaredFields()) {
                    field.setAccessible(true);
                    if (field.get(value) instanceof String && !Modifier.isStatic(field.getModifiers())) {
                        texts.add(quoted((String) field.get(value)));
                    }
                }
            } catch (ReflectiveOperationException | RuntimeException none) {
                // The list is empty, or its values have no fields that can be read.
            }
            all.add("[" + quoted(textOf(list)) + "," + texts + "]");
        }
        return all.toString();
    }

    private static String textOf(Object value) {
        try {
            return String.valueOf(value);
        } catch (RuntimeException | StackOverflowError none) {
            return "";
        }
    }

    /** Replies with the lists at the end, and then, if it asks, with the answers of each method that takes their values. */
    private static void endFollowing(Class<?> main, boolean asks) throws Exception {
        System.setProperty("circle.follow", "false");
        reply("{\"returned\":[null," + lists() + "]}");
        List<Object> values = new ArrayList<>();
        StringJoiner texts = new StringJoiner(",", "[", "]");
        List<Class<?>> classes = new ArrayList<>(Arrays.asList(main));
        for (Object value : GIVEN) {
            // A value with a longer text is a list, or has one.
            if (value != null && textOf(value).matches("\\w{2,3}")) {
                values.add(value);
                texts.add(quoted(textOf(value)));
                CALLERS.add(value.getClass().getName());
            }
        }
        for (String name : CALLERS) {
            Class<?> other = Class.forName(name, false, main.getClassLoader());
            classes.addAll(classes.contains(other) || other == String.class ? new ArrayList<Class<?>>() : Arrays.asList(other));
        }
        for (Class<?> owner : asks ? classes : new ArrayList<Class<?>>()) {
            for (Method method : owner.getDeclaredMethods()) {
                int count = method.getParameterCount() + (Modifier.isStatic(method.getModifiers()) ? 0 : 1);
                boolean hasAnswer = method.getReturnType() == int.class || method.getReturnType() == boolean.class;
                for (int part = 0; hasAnswer && !method.isSynthetic() && !method.getName().equals("hashCode") && part < (count == 1 ? 4 : count == 2 ? 1 : 0); part++) {
                    String answers = answers(method, count, values, part);
                    if (answers != null) {
                        reply("{\"returned\":[" + quoted(method.getName()) + "," + part + "," + texts + "," + answers + "]}");
                    }
                }
            }
        }
    }

    /** Calls the method on each value, or on each pair. The parts are the value, its text, that text's start, and its last letter. */
    private static String answers(Method method, int count, List<Object> values, int part) {
        StringJoiner answers = new StringJoiner(",", "[", "]");
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        try {
            method.setAccessible(true);
            for (int i = 0; i < values.size() * (count == 2 ? values.size() : 1); i++) {
                Object first = values.get(count == 2 ? i / values.size() : i);
                String text = textOf(first);
                String piece = part == 1 ? text : part == 2 ? text.substring(0, text.length() - 1) : text.substring(text.length() - 1);
                boolean takesLetter = isStatic && method.getParameterTypes()[0] == char.class;
                Object[] all = {part == 0 ? first : takesLetter && part == 3 ? (Object) piece.charAt(0) : piece, values.get(i % values.size())};
                answers.add(String.valueOf(method.invoke(isStatic ? null : all[0], Arrays.copyOfRange(all, isStatic ? 0 : 1, count))));
            }
            return answers.toString();
        } catch (ReflectiveOperationException | RuntimeException unfit) {
            return null;
        }
    }
}
