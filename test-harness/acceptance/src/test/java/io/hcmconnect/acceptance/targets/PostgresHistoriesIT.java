package io.hcmconnect.acceptance.targets;

import io.hcmconnect.servers.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class PostgresHistoriesIT extends TargetHistories {
    private final PostgresServer server = PostgresServer.start();

    @AfterEach
    void stop() {
        server.close();
    }

    @Override
    int port() {
        return server.port();
    }

    @Override
    String connection(int port) {
        return """
                connector: sql
                url: jdbc:postgresql://127.0.0.1:%d/postgres
                auth: {username: %s, password: %s}
                """.formatted(port, PostgresServer.USER, PostgresServer.PASSWORD);
    }

    @Override
    String delivery() {
        return """
                target: {connection: target.yaml, object: staff, action: upsert, options: {create: true, key: employeeId}}
                onDelete: {target: {action: delete}, map: {employeeId: change.key}}
                """;
    }

    @Override
    List<Person> held() throws SQLException {
        try (Connection connection =
                        DriverManager.getConnection(server.url(), PostgresServer.USER, PostgresServer.PASSWORD);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT \"employeeId\", \"firstName\", \"lastName\", coalesce(\"jobTitle\", ''),"
                                + " coalesce(\"managerId\", '') FROM staff")) {
            List<Person> people = new ArrayList<>();
            while (rows.next()) {
                people.add(new Person(
                        rows.getString(1), rows.getString(2), rows.getString(3), rows.getString(4), rows.getString(5)));
            }
            return people;
        }
    }
}
