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
import java.util.LinkedList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Calls Java code by reflection, as process/driver.rs describes. An address is the name of a class,
 * and for a function also the name of the method, and "()" if it takes nothing. With arguments, it
 * only starts the main method of the class that the first one names.
 *
 * Compiling this takes longer than compiling the work. So AnyList and Watcher are built only for
 * the work that needs them, and are found by their names.
 */
public final class Driver {
    private static final PrintStream OUT = newOutput();
    private static final int ALARM_MILLIS = 100;
    static final Typed TYPED = new Typed();

    final Class<?> type;
    final Object[] objects = new Object[4];
    final Nodes nodes;
    private final String[] address;
    /** These words say how a whole program's lists are watched, if they are. */
    private String[] watching;

    /** Obeys the calls that only a list of any shape needs. */
    interface Part {
        void obey(Driver driver, String[] words) throws Exception;
    }

    private Driver(String[] address, ClassLoader loader) throws Exception {
        this.address = address;
        this.type = Class.forName(address[0], true, loader);
        this.nodes = new Nodes(type);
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
    static final class Typed extends InputStream {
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
            Object lists = "";
            if (watching != null) {
                // The case has its own copy of that class, as it has of every other.
                Class<?> watcher = type.getClassLoader().loadClass("circle_driver.Watcher");
                lists = watcher.getMethod("end", Class.class, String[].class).invoke(null, type, watching);
            }
            reply("{\"nanos\":" + nanos + lists + "}");
        } else if (verb.equals("watch") || verb.equals("follow")) {
            watching = words;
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
            ((Part) Class.forName("circle_driver.AnyList").getDeclaredConstructor().newInstance()).obey(this, words);
        } else if (verb.equals("nodes")) {
            List<Object> found = new ArrayList<>();
            found.add(objects[Integer.parseInt(words[1])]);
            reply("{\"nodes\":[" + nodes.objects(found) + "]}");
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

    static Object number(Class<?> type, BigInteger value) {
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

    static String json(Object value) {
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

    static String quoted(String text) {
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

    static void reply(String json) {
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
