package circle_driver;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.StringJoiner;

/**
 * Calls Java code by reflection, as process/driver.rs describes. An address is the name of a class,
 * and for a function also the name of the method, and "()" if it takes nothing. With arguments, it only starts the main method of
 * the class that the first one names.
 */
public final class Driver {
    /** While the property "circle.watch" is true, each object of a watched class adds itself to this. */
    public static final List<Object> WATCHED = new ArrayList<>();

    /** These were given to the watched objects, by code in the classes of CALLERS. */
    private static final List<Object> GIVEN = new ArrayList<>();
    private static final List<String> CALLERS = new ArrayList<>();

    private static final PrintStream OUT = newOutput();
    private static final Typed TYPED = new Typed();
    private static final String MISREAD = "{\"threw\":\"Input\"}";
    private static final int MOST_SHOWN = 64;
    private static final int ALARM_MILLIS = 100;

    private final Class<?> type;
    private final String[] address;
    /** This is null unless the calls on the lists are followed. */
    private Boolean asks;
    private final Object[] objects = new Object[4];
    private final Map<Object, Integer> ids = new IdentityHashMap<>();

    private Driver(String[] address, ClassLoader loader) throws Exception {
        this.address = address;
        this.type = Class.forName(address[0], true, loader);
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            try {
                new Driver(args, Driver.class.getClassLoader()).start(Arrays.copyOfRange(args, 1, args.length));
            } catch (InvocationTargetException thrown) {
                crash(thrown.getCause());
            }
            return;
        }
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            path.add(new File(entry).toURI().toURL());
        }
        ClassLoader parent = Driver.class.getClassLoader().getParent();
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        OUT.print("\n@circle:end");
        for (String line; (line = cases.readLine()) != null; ) {
            String[] parts = line.split("\t");
            String input = parts[parts.length - 1].replace('\f', '\n').replace('\013', '\t');
            boolean isProgram = input.startsWith("main ");
            TYPED.set("");
            System.setIn(isProgram ? new ByteArrayInputStream(input.substring("main ".length()).getBytes(StandardCharsets.UTF_8)) : TYPED);
            System.setOut(newOutput());
            // A class may make its lists as it is loaded.
            System.setProperty("circle.watch", String.valueOf(line.contains("\twatch\t") || line.contains("\tfollow ")));
            System.setProperty("circle.follow", String.valueOf(line.contains("\tfollow ")));
            // A new class loader gives each case its own static variables.
            try (URLClassLoader loader = new URLClassLoader(path.toArray(new URL[0]), parent)) {
                Driver driver = new Driver(parts[0].split(" "), loader);
                for (int i = 1; i < parts.length; i++) {
                    driver.obey(parts[i].split(" "));
                }
            } catch (InvocationTargetException thrown) {
                if (line.contains("\tnew ") && thrown.getCause() instanceof RuntimeException) {
                    reply("{\"crash\":" + quoted(report(thrown.getCause())) + "}");
                } else {
                    crash(thrown.getCause());
                }
            } catch (RuntimeException | Error thrown) {
                crash(thrown);
            }
            OUT.print("\n@circle:end");
        }
        // The code may have left threads running.
        System.exit(0);
    }

    /** The input of one call. It gives one byte at a time, so that a Scanner takes no more than it needs. */
    private static final class Typed extends InputStream {
        private String text = "";
        private int place;

        /** Each comma in the words ends a line. */
        void set(String words) {
            text = words.replace(',', '\n');
            place = 0;
        }

        boolean isMisread() {
            return place > text.length() || !text.substring(place).trim().isEmpty();
        }

        @Override
        public int read() {
            return place++ < text.length() ? text.charAt(place - 1) : -1;
        }

        @Override
        public int read(byte[] bytes, int start, int length) {
            int letter = read();
            bytes[start] = (byte) letter;
            return letter < 0 ? -1 : 1;
        }
    }

    /** The code may close its output, and that must not end the next case. */
    private static PrintStream newOutput() {
        return new PrintStream(new FileOutputStream(FileDescriptor.out), true) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    private void obey(String[] words) throws Exception {
        String verb = words[0];
        if (verb.equals("main")) {
            long started = System.nanoTime();
            start(new String[0]);
            long nanos = System.nanoTime() - started;
            if (asks != null) {
                // The case has its own copy of this class, as it has of every other.
                type.getClassLoader().loadClass(Driver.class.getName()).getMethod("endFollowing", Class.class, boolean.class).invoke(null, type, asks);
            }
            reply("{\"nanos\":" + nanos + (Boolean.getBoolean("circle.watch") && asks == null ? watched() : "") + "}");
        } else if (verb.equals("watch") || verb.equals("follow")) {
            asks = verb.equals("follow") ? Boolean.valueOf(words[1]) : null;
            reply("{}");
        } else if (verb.equals("function")) {
            // If the method takes nothing, its class takes the game.
            boolean isInConstructor = address.length > 2;
            Method function = method(address[1], isInConstructor ? 0 : words.length - 1);
            Object owner = Modifier.isStatic(function.getModifiers()) ? null : create(words, isInConstructor ? 1 : words.length);
            invoke(function, owner, arguments(function.getParameterTypes(), words));
        } else if (verb.equals("new")) {
            objects[Integer.parseInt(words[1])] = create(words, 2);
            reply("{}");
        } else if (verb.equals("try") || verb.equals("do")) {
            callExactly(words);
        } else if (verb.equals("nodes")) {
            List<Object> found = new ArrayList<>();
            found.add(objects[Integer.parseInt(words[1])]);
            reply("{\"nodes\":[" + objects(found) + "]}");
        } else if (verb.equals("alarm")) {
            reply("{}");
            setAlarm(Thread.currentThread());
        } else if (verb.equals("text")) {
            Method text = method("toString", 0);
            if (text.getDeclaringClass() == Object.class) {
                missing("method toString()");
            }
            invoke(text, objects[Integer.parseInt(words[1])], new Object[0]);
        } else {
            Method method = method(words[2], words.length - 3);
            invoke(method, objects[Integer.parseInt(words[1])], arguments(method.getParameterTypes(), words));
        }
    }

    /** The case has its own copy of this class, as it has of every other. */
    private String watched() throws Exception {
        List<?> made = (List<?>) type.getClassLoader().loadClass(Driver.class.getName()).getField("WATCHED").get(null);
        List<Object> found = new ArrayList<>();
        StringJoiner fields = new StringJoiner(",", "[", "]");
        for (int i = 0; i < Math.min(made.size(), MOST_SHOWN); i++) {
            fields.add("[\"list" + (i + 1) + "\"," + held(made.get(i), found, false) + "]");
        }
        return ",\"nodes\":[{\"id\":" + id(made) + ",\"class\":\"\",\"fields\":" + fields + "}" + (made.isEmpty() ? "" : ",") + objects(found) + "]";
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
    public static void endFollowing(Class<?> main, boolean asks) throws Exception {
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

    /** Since Java 25, main needs no parameter, and need not be static. */
    private void start(String[] args) throws Exception {
        boolean takesArguments = false;
        for (Method method : type.getDeclaredMethods()) {
            takesArguments |= method.getName().equals("main") && method.getParameterCount() == 1;
        }
        Method main = method("main", takesArguments ? 1 : 0);
        Object owner = Modifier.isStatic(main.getModifiers()) ? null : create(new String[0], 0);
        main.invoke(owner, takesArguments ? new Object[] {args} : new Object[0]);
    }

    /** Each argument starts with a letter for its form, and only "i" is for a primitive type. */
    private void callExactly(String[] all) throws Exception {
        boolean reads = all[all.length - 1].startsWith("<");
        String[] words = Arrays.copyOf(all, all.length - (reads ? 1 : 0));
        TYPED.set(reads ? all[all.length - 1].substring(1) + "," : "");
        Method found = null;
        for (Class<?> owner = type; found == null && owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                Class<?>[] types = method.getParameterTypes();
                boolean fits = method.getName().equals(words[1]) && types.length == words.length - 2 && !method.isBridge();
                for (int i = 0; fits && i < types.length; i++) {
                    fits = types[i].isPrimitive() == words[i + 2].startsWith("i") && (!isOwn(types[i]) || words[i + 2].matches("[nm].*"));
                }
                found = fits ? method : found;
            }
        }
        try {
            Object[] arguments = new Object[words.length - 2];
            for (int i = 0; found != null && i < arguments.length; i++) {
                arguments[i] = inForm(found.getParameterTypes()[i], words[i + 2].charAt(0), words[i + 2].substring(1));
            }
            if (found == null) {
                throw new IllegalArgumentException();
            }
            found.setAccessible(true);
            long started = System.nanoTime();
            Object returned = found.invoke(objects[0], arguments);
            long nanos = System.nanoTime() - started;
            // The text of a node or a list is the work of another method.
            String value = returned != null && isOwn(returned.getClass()) ? "{\"type\":\"\"}" : json(returned);
            String result = found.getReturnType() == void.class ? "" : ",\"returned\":" + value;
            reply(TYPED.isMisread() ? MISREAD : "{\"nanos\":" + nanos + result + "}");
        } catch (InvocationTargetException | IllegalArgumentException thrown) {
            if (words[0].equals("do")) {
                throw thrown;
            }
            Throwable error = thrown.getCause() == null ? thrown : thrown.getCause();
            reply(TYPED.isMisread() ? MISREAD : "{\"threw\":" + quoted(error.getClass().getSimpleName()) + "}");
        }
    }

    private Object inForm(Class<?> wanted, char form, String digits) throws Exception {
        if (form == 'a') {
            int[] numbers = Arrays.stream(digits.split(",")).mapToInt(Integer::parseInt).toArray();
            List<Integer> boxed = new ArrayList<>();
            Arrays.stream(numbers).forEach(boxed::add);
            return wanted.isArray() ? numbers : boxed;
        } else if (form != 'm') {
            return inForm(wanted, Integer.parseInt(digits));
        }
        List<Object> found = new ArrayList<>();
        found.add(objects[0]);
        objects(found);
        for (Object node : found) {
            for (Field field : wanted.isInstance(node) ? node.getClass().getDeclaredFields() : new Field[0]) {
                field.setAccessible(true);
                if (held(field.get(node), new ArrayList<>(), false).replace("\"", "").equals(digits)) {
                    return node;
                }
            }
        }
        throw new IllegalArgumentException();
    }

    private Object inForm(Class<?> wanted, int number) throws Exception {
        if (wanted == String.class) {
            // A literal is shared in the same way, so code that compares with == works as in its author's demo.
            return String.valueOf(number).intern();
        } else if (wanted == Double.class) {
            return (double) number;
        } else if (!isOwn(wanted)) {
            return number(wanted, BigInteger.valueOf(number));
        }
        // The constructor of an inner class also takes the list.
        int outer = wanted.isMemberClass() && !Modifier.isStatic(wanted.getModifiers()) ? 1 : 0;
        for (Constructor<?> constructor : wanted.getDeclaredConstructors()) {
            Class<?>[] types = constructor.getParameterTypes();
            if (types.length == outer + 1 && !isOwn(types[outer])) {
                constructor.setAccessible(true);
                Object value = inForm(types[outer], number);
                return constructor.newInstance(outer == 0 ? new Object[] {value} : new Object[] {objects[0], value});
            }
        }
        throw new IllegalArgumentException();
    }

    private static void invoke(Method method, Object owner, Object[] arguments) throws Exception {
        long started = System.nanoTime();
        Object returned = method.invoke(owner, arguments);
        long nanos = System.nanoTime() - started;
        String value = method.getReturnType() == void.class ? "" : ",\"returned\":" + json(returned);
        reply("{\"nanos\":" + nanos + value + "}");
    }

    /** The words from `first` on are the constructor's arguments. */
    private Object create(String[] words, int first) throws Exception {
        int count = words.length - first;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            Class<?>[] types = constructor.getParameterTypes();
            if (types.length == count && takesNumber(types) && !Modifier.isAbstract(type.getModifiers())) {
                constructor.setAccessible(true);
                return constructor.newInstance(arguments(types, words));
            }
        }
        missing(count == 0 ? "constructor without parameters" : "constructor that takes " + count + " numbers");
        return null;
    }

    /** Of several methods with this name, the one that takes numbers or the generic type is best. */
    private Method method(String name, int parameters) {
        Method found = null;
        for (Class<?> owner = type; owner != null && found == null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == parameters) {
                    found = found == null || takesNumber(method.getParameterTypes()) ? method : found;
                }
            }
        }
        if (found == null) {
            missing("method " + name + (parameters == 0 ? "()" : "(T)"));
        }
        if (!Modifier.isPublic(found.getModifiers() & found.getDeclaringClass().getModifiers())) {
            found.setAccessible(true);
        }
        return found;
    }

    private static boolean takesNumber(Class<?>[] types) {
        return types.length == 0 || types[0].isPrimitive() || types[0].isInstance(0) || types[0] == Long.class;
    }

    /** The arguments are the last of `words`. */
    private static Object[] arguments(Class<?>[] types, String[] words) {
        Object[] values = new Object[types.length];
        for (int i = 0; i < values.length; i++) {
            String[] numbers = words[words.length - types.length + i].split(":");
            values[i] = numbers.length == 1
                    ? number(types[i], new BigInteger(numbers[0]))
                    : range(types[i], Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
        }
        return values;
    }

    private static Object number(Class<?> type, BigInteger value) {
        boolean isLong = type == long.class || type == Long.class;
        if (type == BigInteger.class) {
            return value;
        } else if (value.bitLength() >= (isLong ? Long.SIZE : Integer.SIZE)) {
            missing("room for the number " + value + " in its " + (isLong ? "long" : "int"));
        }
        return isLong ? (Object) value.longValue() : (Object) value.intValue();
    }

    private static Object range(Class<?> type, int first, int count) {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), count);
            for (int i = 0; i < count; i++) {
                Array.set(array, i, number(type.getComponentType(), BigInteger.valueOf(first + i)));
            }
            return array;
        }
        Collection<Integer> numbers = new ArrayList<>();
        if (!type.isInstance(numbers)) {
            numbers = type == ArrayDeque.class ? new ArrayDeque<>() : new LinkedList<>();
        }
        for (int i = 0; i < count; i++) {
            numbers.add(first + i);
        }
        return numbers;
    }

    private static String json(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long) {
            return String.valueOf(value);
        } else if (value.getClass().isArray()) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (int i = 0; i < Array.getLength(value); i++) {
                items.add(json(Array.get(value, i)));
            }
            return items.toString();
        }
        String text = String.valueOf(value.toString());
        // An object without a toString of its own shows only its address.
        boolean isAddress = text.startsWith(value.getClass().getName() + "@");
        return isAddress ? "{\"type\":" + quoted(value.getClass().getSimpleName()) + "}" : quoted(text);
    }

    /** Writes the objects that are `found`, and those that they lead to. */
    private String objects(List<Object> found) throws IllegalAccessException {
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
    private String held(Object value, List<Object> found, boolean mayHaveItems) {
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

    private boolean isOwn(Class<?> other) {
        return other != null && !other.isArray() && other.getClassLoader() == type.getClassLoader();
    }

    private int id(Object object) {
        ids.putIfAbsent(object, ids.size());
        return ids.get(object);
    }

    private static void setAlarm(Thread code) {
        new Thread() {
            @Override
            public void run() {
                try {
                    code.join(ALARM_MILLIS);
                } catch (InterruptedException early) {
                    return;
                }
                OUT.print("\n@circle:{\"stack\":" + quoted(Arrays.toString(code.getStackTrace())) + "}\n");
                Runtime.getRuntime().halt(1);
            }
        }.start();
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append(String.format("\\u%04x", (int) letter));
            } else {
                json.append(letter);
            }
        }
        return json.append('"').toString();
    }

    private static void reply(String json) {
        System.out.flush();
        OUT.print("\n@circle:" + json + "\n");
    }

    private static void missing(String what) {
        reply("{\"missing\":" + quoted(what) + "}");
        System.exit(1);
    }

    private static void crash(Throwable thrown) {
        System.out.flush();
        System.err.print(report(thrown));
        System.exit(1);
    }

    /** Leaves out the driver's part of the stack, which would only confuse. */
    private static String report(Throwable thrown) {
        for (Throwable error = thrown; error != null; error = error.getCause()) {
            StackTraceElement[] stack = error.getStackTrace();
            int kept = stack.length;
            while (kept > 0 && stack[kept - 1].getClassName().matches("(circle_driver|java|jdk|sun)\\..*|.*CircleHolder")) {
                kept--;
            }
            error.setStackTrace(Arrays.copyOf(stack, kept));
        }
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        return text.toString();
    }
}
